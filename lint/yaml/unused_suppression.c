/* A suppression that silences nothing: the fault is gone, or the rule's name is wrong. */
#include "lint/engine.h"
#include "lint/rule_names.h"

static void visit(Lint *lint, Span rule)
{
    Str id = span_text(rule);
    if (id.len == 0) {
        Diag *d = lint_report(lint, rule, "this suppression names no rule");
        diag_help(d, "name the rules to silence, as in `preflight: ignore unknown-field`");
    } else if (lint_find_check(id)) {
        Diag *d =
            lint_report(lint, rule, "there is no `%.*s` finding to suppress here", STR_ARG(id));
        diag_help(d, "remove it, or move it to the line above the finding");
    } else {
        Str nearest = lint_nearest_rule(id);
        Diag *d = lint_report(lint, rule, "there is no rule `%.*s` to suppress", STR_ARG(id));
        if (nearest.len > 0)
            diag_help(d, "did you mean `%.*s`?", STR_ARG(nearest));
        else
            diag_help(d, "`preflight rules` lists them; put `--` before a reason");
    }
}

const Check check_unused_suppression = {
    .id = "unused-suppression",
    .severity = SEVERITY_WARNING,
    .summary = "a suppression that silences nothing",
    .why = "A suppression that outlives its finding would hide the next real one at that place, "
           "and one with a mistyped rule never worked. It is reported only if the run could have "
           "found what it names.",
    .bad = "# preflight: ignore wrong-type\nreplicas: 2",
    .good = "# preflight: ignore unknown-field -- our fork of Kubernetes has it\nsurge: 2",
    .on_unused_suppression = visit,
};
