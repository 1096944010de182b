/* Names that the release was meant to provide, and does not. */
#include "lint/release/absence.h"

static void report(Lint *lint, const Absence *absence)
{
    const Reference *reference = absence->reference;
    Str name = node_text(reference->value);
    lint_focus(lint, reference->from);
    Diag *d = lint_report(lint, reference->value->span,
                          "%.*s names the %s `%.*s`, which the release does not have, so %s",
                          STR_ARG(object_title(lint->arena, reference->from)),
                          reference->row->to.kind, STR_ARG(name), reference->row->outcome);
    d->blame = BLAME_USE;
    if (absence->meant) {
        diag_label(d, node_at(absence->meant->root, "metadata.name")->span,
                   "the release has this one");
        diag_help(d, "did you mean `%.*s`?", STR_ARG(absence->meant->name));
    } else {
        diag_note(d, "the chart makes this name itself, so nothing else is likely to provide it");
        diag_help(d, "correct the name, or create the %s under the same condition",
                  reference->row->to.kind);
    }
}

/* Of those that name one object, the first speaks for all. */
static void visit(Lint *lint, const Release *release)
{
    (void)release;
    Map reported = {0};
    const Absences *absences = lint_absences(lint);
    VEC_EACH (absence, absences) {
        const Reference *reference = absence->reference;
        Str key = str_format(lint->arena, "%s %.*s", reference->row->to.kind,
                             STR_ARG(node_text(reference->value)));
        if (absence->kind != ABSENCE_ELSEWHERE && map_add(lint->arena, &reported, key))
            report(lint, absence);
    }
}

const Check check_dangling_name = {
    .id = "dangling-name",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_BROKEN_REFERENCE,
    .summary = "an object names another that the release was meant to have",
    .why = "The install succeeds, and then a pod does not start, a binding grants nothing or a "
           "request gets no answer. Without a cluster, something else may provide the name. So "
           "this is reported only if the chart made the name itself, or if the release nearly has "
           "it, on an object that nothing else uses.",
    .bad = "# the ClusterRole\nname: {{ .Release.Name }}-agent\n# the binding\nroleRef: {kind: "
           "ClusterRole, name: agent}",
    .good = "# the ClusterRole\nname: {{ .Release.Name }}-agent\n# the binding\nroleRef: {kind: "
            "ClusterRole, name: {{ .Release.Name }}-agent}",
    .on_release = visit,
};
