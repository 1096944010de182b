/* Of two equal keys in one map, Helm and kubectl keep the last. */
#include "lint/chart/chart_run.h"
#include "lint/yaml/document.h"

static void report_second_object(Lint *lint, const YamlDuplicate *first)
{
    Diag *d = lint_report(lint, first->kept.key.span,
                          "a second object starts here with no `---` before it, so the first "
                          "is overwritten and never created");
    d->blame = BLAME_TEMPLATE;
    diag_label(d, first->lost.key.span, "the first object starts here");
    diag_help(d, first->kept.key.span.source->trace
                     ? "put `---` on a line of its own before each object, inside the `range` if "
                       "there is one, and let no trim marker remove the line breaks around it"
                     : "put `---` on a line of its own between the two");
}

static void report_duplicate(Lint *lint, const YamlDuplicate *duplicate)
{
    const Node *lost = &duplicate->lost.value;
    bool same = node_equal(lost, &duplicate->kept.value), loses = node_count(lost) && !same;
    Str key = str_excerpt(lint->arena, node_text(&duplicate->kept.key), 60);
    const char *effect = !loses               ? ""
                         : node_is_list(lost) ? ", and the first list is lost"
                                              : ", and the first map is lost";
    Diag *d = lint_report(lint, duplicate->kept.key.span, "`%.*s` is set twice in one map%s",
                          STR_ARG(key), effect);
    d->blame = BLAME_TEMPLATE;
    /* A block of labels that is written twice repeats several keys, all in one column. */
    d->cause = str_format(lint->arena, "%zu", (size_t)span_offset_in_line(d->at));
    d->severity = loses ? SEVERITY_ERROR : SEVERITY_WARNING;
    diag_label(d, duplicate->lost.key.span, same ? "first set here" : "this one is dropped");
    diag_help(d, loses ? "merge the two under one key"
                       : "remove one: Helm and kubectl keep the last, but Kustomize, Flux and "
                         "post-renderers refuse the file");
}

static void check_document(Lint *lint, const YamlDocument *document)
{
    if (!node_is_map(document->root))
        return;
    bool two_objects = document_holds_two_objects(document), said = false;
    for (size_t i = 0; i < document->duplicate_count; i++) {
        const YamlDuplicate *duplicate = &document->duplicates[i];
        if (!two_objects || !document_has_at_top(document, &duplicate->kept)) {
            report_duplicate(lint, duplicate);
        } else if (!said) {
            report_second_object(lint, duplicate);
            said = true;
        }
    }
}

/* A chart with a key twice in its values still installs, so that is never an error. */
static void check_values_files(Lint *lint, const ChartRun *chart)
{
    size_t first = lint->diags->list.len;
    VEC_EACH (document, &chart->values_files)
        check_document(lint, document);
    for (size_t i = first; i < lint->diags->list.len; i++)
        lint->diags->list.items[i]->severity = SEVERITY_WARNING;
}

const Check check_duplicate_key = {
    .id = "duplicate-key",
    .severity = SEVERITY_ERROR,
    .finds = FINDS_REPEATED_KEY,
    .fix = FIX_UNGLUING,
    .summary = "a map has the same key twice",
    .why = "Helm and kubectl silently keep the last value. It is an error when that loses a map or "
           "list with other contents, or a whole object whose `---` is missing. Otherwise it is a "
           "warning, because stricter tools refuse the file.",
    .bad = "env: [{name: A, value: a}]\nenv: [{name: B, value: b}]",
    .good = "env: [{name: A, value: a}, {name: B, value: b}]",
    .on_chart = check_values_files,
    .on_document = check_document,
};
