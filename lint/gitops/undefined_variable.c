/* A `${NAME}` that Flux will replace with nothing. */
#include "lint/gitops/fault.h"

static void visit(Lint *lint, const GitopsFault *fault)
{
    report_gitops_fault(lint, fault, GITOPS_UNDEFINED_VARIABLE);
}

const Check check_undefined_variable = {
    .id = "undefined-variable",
    .severity = SEVERITY_WARNING,
    .summary = "Flux substitutes a variable that nothing defines",
    .why = "With `postBuild`, Flux replaces every `${NAME}` in the build, also in scripts and "
           "dashboards, and an undefined one with nothing. It is reported only when every source "
           "of variables is in the repository.",
    .bad = "host: app.${DOMIAN}",
    .good = "host: app.${DOMAIN}",
    .help = "define it, give it a default as `${NAME:=x}`, or write `$${NAME}` to keep the text",
    .on_gitops_fault = visit,
};
