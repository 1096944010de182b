/* A map or list of the values is used where only a string works. */
#include "helm/chart/values.h"
#include "lint/template/static.h"

/* A comment tells users to replace the default with text, as `# config: |` or `config: {} # |`. */
static bool is_documented_as_text(Arena *a, const Value *preset, Str name)
{
    Span key = preset->lineage ? preset->lineage->as.step.key_span : (Span){0};
    if (!key.source)
        return false;
    Str before, comment;
    str_cut(span_text(source_line_at(key.source, key.start)), '#', &before, &comment);
    return str_starts(str_trim_left(comment), S("|")) ||
           str_contains(key.source->text, str_concat(a, name, S(": |")));
}

/* `args: {{ .Values.args }}`. A list with items shows this in a render, and `{}` is too often
 * written for a scalar that is not set. */
static bool is_list_in_go_notation(const FieldRead *read, const Value *preset, const Slot *slot)
{
    return read->is_printed && preset->kind == VALUE_LIST && !preset->len &&
           slot->landing.kind == LANDING_VALUE;
}

/* A chart repeats such a line for each of its components: `reported` has the first, by key. */
static void check_read(Lint *lint, const FieldRead *read, Map *reported)
{
    Arena *a = lint->arena;
    Str path = str_join(a, read->keys.items, read->keys.len, S("."));
    const Value *preset = values_at(lint->chart->engine->units.items[0]->defaults, path);
    if (!preset || (preset->kind != VALUE_MAP && preset->kind != VALUE_LIST))
        return;
    const Slot *slot = static_value_slot(lint, &read->keys);
    if (!slot || slot_has(slot, USE_KIND_TESTED) || static_value_is_written(lint, &read->keys) ||
        is_documented_as_text(a, preset, read->keys.items[read->keys.len - 1]))
        return;
    if (!read->text_function.len && !is_list_in_go_notation(read, preset, slot))
        return;
    Str name = read->keys.items[read->keys.len - 1];
    Diag *d = map_get(reported, name);
    if (d) {
        diag_label(d, read->expr->span, "here too");
        return;
    }
    if (read->text_function.len)
        d = lint_report(lint, read->expr->span,
                        "`%.*s` takes a string, but `%.*s` is a %s in values.yaml",
                        STR_ARG(read->text_function), STR_ARG(path),
                        preset->kind == VALUE_MAP ? "map" : "list");
    else
        d = lint_report(lint, read->expr->span,
                        "`%.*s` is a list in values.yaml, and is printed without commas",
                        STR_ARG(path));
    map_put(a, reported, name, d);
    if (preset->lineage)
        diag_label(d, preset->lineage->as.step.key_span, "users will fill this in");
    diag_help(d, "pass it through `%s` first; if it is meant to be text, make its default `\"\"`",
              read->is_printed ? "toJson" : "toYaml");
}

static void visit(Lint *lint, const FieldReads *reads)
{
    Map reported = {0};
    VEC_EACH (read, &reads->list)
        if (read->keys.len && (read->text_function.len || read->is_printed))
            check_read(lint, read, &reported);
}

const Check check_missing_to_yaml = {
    .id = "missing-to-yaml",
    .severity = SEVERITY_WARNING,
    .summary = "a map or list of the values is used as if it were a string",
    .why = "The default is empty, so the branch is off and nothing fails. The first user who fills "
           "it in as values.yaml suggests gets `wrong type for value; expected string`. A "
           "list that is printed as it is comes out as `[a b]`, which YAML reads as one item.",
    .bad = "# values.yaml has podLabels: {}\n{{- with .Values.podLabels }}\n{{- . | nindent 4 }}\n"
           "{{- end }}",
    .good = "{{- with .Values.podLabels }}\n{{- toYaml . | nindent 4 }}\n{{- end }}",
    .on_reads = visit,
};
