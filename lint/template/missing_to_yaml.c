/* A map or list of the values is handed to a function that takes only a string. */
#include "helm/chart/values.h"
#include "lint/template/static.h"

/* A comment such as `# config: |` tells users to replace the default with text. */
static bool is_documented_as_text(Arena *a, const Source *values, Str name)
{
    return values && str_contains(values->text, str_concat(a, name, S(": |")));
}

static void visit(Lint *lint, const FieldReads *reads)
{
    Arena *a = lint->arena;
    const HelmUnit *unit = lint->chart->engine->units.items[0];
    VEC_EACH (read, &reads->list) {
        if (!read->text_function.len || !read->keys.len)
            continue;
        Str path = str_join(a, read->keys.items, read->keys.len, S("."));
        const Value *preset = values_at(unit->defaults, path);
        if (!preset || (preset->kind != VALUE_MAP && preset->kind != VALUE_LIST) ||
            (static_value_uses(lint, &read->keys) & USE_KIND_TESTED) ||
            is_documented_as_text(a, unit->chart->values_source,
                                  read->keys.items[read->keys.len - 1]))
            continue;
        Diag *d = lint_report(lint, read->expr->span,
                              "`%.*s` takes a string, but `%.*s` is a %s in values.yaml",
                              STR_ARG(read->text_function), STR_ARG(path),
                              preset->kind == VALUE_MAP ? "map" : "list");
        if (preset->lineage)
            diag_label(d, preset->lineage->as.step.key_span, "users will fill this in");
        diag_help(d, "pass it through `toYaml` first; if it is meant to be text, make its default "
                     "`\"\"`");
    }
}

const Check check_missing_to_yaml = {
    .id = "missing-to-yaml",
    .severity = SEVERITY_WARNING,
    .summary = "a map or list of the values goes to a function that takes only a string",
    .why = "The default is empty, so the branch is off and nothing fails. The first user who fills "
           "it in as values.yaml suggests gets `wrong type for value; expected string`.",
    .bad = "# values.yaml has podLabels: {}\n{{- with .Values.podLabels }}\n{{- . | nindent 4 }}\n"
           "{{- end }}",
    .good = "{{- with .Values.podLabels }}\n{{- toYaml . | nindent 4 }}\n{{- end }}",
    .on_reads = visit,
};
