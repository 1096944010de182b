/* Gathers values so that each keeps the line where a person wrote it. */
#include "input/gitops/install.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "input/gitops/embedded.h"
#include "template/engine/lineage.h"

static void add_error(Install *install, const HelmError *error)
{
    VEC_PUSH(install->scope->arena, &install->errors, *error);
}

static void add_documents(Install *install, YamlDocuments *documents)
{
    Arena *a = install->scope->arena;
    GivenValues *given = &install->given;
    HelmError error;
    Value next;
    if (!values_from_documents(a, documents, given->values.lineage, &next, &error)) {
        add_error(install, &error);
        return;
    }
    given->values = values_merge(a, given->values, next);
    VEC_APPEND(a, &given->documents, documents);
}

void install_add_values(Install *install, const Node *values)
{
    if (node_is_null(values))
        return;
    if (text_is_open(node_text(values)))
        install->unknown_values = S("a variable");
    else
        add_documents(install, &(YamlDocuments){&(YamlDocument){values, values->span}, 1, 1});
}

const Node *install_add_text(Install *install, const Node *string)
{
    Arena *a = install->scope->arena;
    YamlError yaml;
    HelmError error;
    const Node *values = embedded_load(a, string, &yaml);
    if (values) {
        if (values->span.source != string->span.source)
            report_add_source(install->scope->report, values->span.source);
        install_add_values(install, values);
        return values;
    }
    if (text_is_open(node_text(string))) {
        install->unknown_values = S("a text with variables");
        return NULL;
    }
    if (yaml.document.source)
        helm_syntax_error(&error, &yaml);
    else
        helm_invalid(a, &error, yaml.at, "these values are no YAML: %.*s", STR_ARG(yaml.problem));
    add_error(install, &error);
    return NULL;
}

static void add_source(Install *install, const Source *source)
{
    YamlDocuments documents = {0};
    HelmError error;
    bool reads_all = install->options.helm_version >= 4;
    report_add_source(install->scope->report, source);
    if (!values_parse(install->scope->arena, source, reads_all, &documents, &error))
        add_error(install, &error);
    else if (documents.len && node_get(documents.items->root, "sops"))
        install->unknown_values = S("an encrypted file");
    else
        add_documents(install, &documents);
}

void install_add_file(Install *install, const SourcePath *file)
{
    Arena *a = install->scope->arena;
    Str path, why;
    PathState state = scope_locate(install->scope, file, &path);
    const Source *source = state == PATH_FOUND ? file_load(a, path, &why) : NULL;
    if (source)
        add_source(install, source);
    else if (state != PATH_MISSING || !file->is_optional)
        install->unknown_values = str_format(a, "`%.*s`", STR_ARG(node_text(file->written)));
}

void install_add_chart_file(Install *install, const Node *name, bool is_optional)
{
    Arena *a = install->scope->arena;
    const Chart *chart = install->chart;
    Str wanted = str_drop(path_join(a, S("/"), node_text(name)), 1);
    const Source *source;
    HelmError error;
    if (!chart)
        return;
    if (str_is(wanted, "values.yaml") && chart->values_source) {
        add_source(install, chart->values_source);
        return;
    }
    VEC_EACH (file, &chart->files) {
        if (!str_eq(file->name, wanted))
            continue;
        if (chart_file_load(a, file, &source, &error))
            add_source(install, source);
        else
            add_error(install, &error);
        return;
    }
    if (is_optional)
        return;
    install->unknown_values = str_format(a, "`%.*s`", STR_ARG(wanted));
    if (text_is_open(wanted))
        return;
    GitopsFault *fault = scope_fault(install->scope, GITOPS_MISSING_PATH, install->owner,
                                     name->span, "the chart has no file `%.*s`", STR_ARG(wanted));
    fault->is_proved = chart->unpacked;
    fault->help = S("this path is looked for in the chart, not in your repository");
}

/* The parser of --set places what it sets in a text of its own. */
static void move_flag_spans(Value value, Span key_at, Span value_at)
{
    const Source *set_in = values_span(value).source;
    if (set_in && !set_in->trace && str_starts(set_in->path, S("--set"))) {
        Lineage *path = (Lineage *)lineage_path(value.lineage);
        path->as.step.span = value_at;
        path->as.step.key_span = key_at;
    }
    for (size_t i = 0; value.kind == VALUE_MAP && i < value.as.map->len; i++)
        move_flag_spans(value.as.map->entries[i].value, key_at, value_at);
    for (size_t i = 0; value.kind == VALUE_LIST && i < value.len; i++)
        move_flag_spans(value.as.items[i], key_at, value_at);
}

void install_set(Install *install, SetKind kind, const Node *key, Str value, Span value_at)
{
    Arena *a = install->scope->arena;
    Str argument = str_join(a, (Str[]){node_text(key), value}, 2, S("="));
    HelmError error;
    if (!set_apply(a, kind, argument, install->given.values, &error)) {
        helm_invalid(a, &error, key->span, "Helm cannot set this: %.*s", STR_ARG(error.message));
        add_error(install, &error);
    }
    move_flag_spans(install->given.values, key->span, value_at);
}
