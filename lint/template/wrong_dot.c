/* `.Values` or `.Release` where a `range` or `with` has made `.` a part of the values. */
#include "lint/template/static.h"
#include "lint/template/templates.h"

static void visit(Lint *lint, const FieldReads *reads)
{
    const Statement *reported = NULL;
    VEC_EACH (read, &reads->list) {
        const Expr *e = read->expr;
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
    .summary = "`.Values` or `.Release` is read inside a `range` or `with`",
    .why = "Inside `range` and `with`, `.` is the current value, and the top level is `$`. The "
           "template works until someone sets that value, and then fails with a nil pointer. When "
           "preflight finds values that reach the line, it reports a `template-error` instead.",
    .bad = "{{- with .Values.sidecar }}\nimage: {{ .Values.registry }}/{{ .image }}\n{{- end }}",
    .good = "{{- with .Values.sidecar }}\nimage: {{ $.Values.registry }}/{{ .image }}\n{{- end }}",
    .on_reads = visit,
};
