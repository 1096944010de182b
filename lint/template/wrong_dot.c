/* A field that is read as if a `range` or `with` had not made `.` a part of the values. */
#include "helm/chart/values.h"
#include "lint/template/static.h"
#include "lint/template/templates.h"

/* `with .cpu` and then `.cpu`, where nothing else suggests that `cpu` is a map. */
static bool repeats_its_with(Lint *lint, const FieldRead *read)
{
    if (!read->with || read->expr->as.field.count != 1 || read->keys.len < 2)
        return false;
    StrVec dot = read->keys;
    dot.len--;
    if (!str_eq(dot.items[dot.len - 1], read->keys.items[dot.len]))
        return false;
    const Slot *slot = static_value_slot(lint, &dot);
    const Value *preset = values_at(lint->chart->engine->units.items[0]->defaults,
                                    str_join(lint->arena, dot.items, dot.len, S(".")));
    bool may_be_map = (preset && preset->kind == VALUE_MAP) || !slot || slot->children.len > 1 ||
                      slot_has(slot, USE_KIND_TESTED);
    return !may_be_map && !static_value_is_written(lint, &read->keys);
}

static void report_repeat(Lint *lint, const FieldRead *read)
{
    Diag *d = lint_report(lint, read->expr->span, "inside this `with`, `.` is already `%.*s`",
                          STR_ARG(span_text(read->expr->span)));
    diag_label(d, read->with->span, "`.` changes here");
    diag_note(d, "the render fails as soon as it is set to anything but a map");
    diag_help(d, "write `.` alone");
}

static void visit(Lint *lint, const FieldReads *reads)
{
    const Statement *reported = NULL;
    VEC_EACH (read, &reads->list) {
        const Expr *e = read->expr;
        if (repeats_its_with(lint, read))
            report_repeat(lint, read);
        /* Alone, `.Files` or `.Template` could be a key of the user's. */
        if (!read->rebound_by || read->rebound_by == reported || e->as.field.count < 2 ||
            !template_is_top_level_name(e->as.field.names[0].name))
            continue;
        reported = read->rebound_by;
        Diag *d = lint_report(lint, e->span, "%s", lint->check->summary);
        template_describe_wrong_dot(d, e, read->rebound_by);
        diag_note(d, "the render fails as soon as this line is reached");
    }
}

const Check check_wrong_dot = {
    .id = "wrong-dot",
    .severity = SEVERITY_WARNING,
    .summary = "a field is read from the wrong `.` inside a `range` or `with`",
    .why = "Inside `range` and `with`, `.` is the current value, and the top level is `$`. The "
           "template works until someone sets that value, and then fails with a nil pointer. When "
           "preflight finds values that reach the line, it reports a `template-error` instead.",
    .bad = "{{- with .Values.sidecar }}\nimage: {{ .Values.registry }}/{{ .image }}\n{{- end }}",
    .good = "{{- with .Values.sidecar }}\nimage: {{ $.Values.registry }}/{{ .image }}\n{{- end }}",
    .on_reads = visit,
};
