/* What the Dockerfile reader could not make sense of. */
#include "image/dockerfile/dockerfile.h"
#include "lint/check.h"

/* The lines after a lost backslash are all faults of the one cause. */
static void on_dockerfile(Lint *lint, const Dockerfile *dockerfile)
{
    if (!dockerfile->syntax.faults.len)
        return;
    const SyntaxFault *fault = &dockerfile->syntax.faults.items[0];
    Diag *d = lint_report(lint, fault->at, "%.*s", STR_ARG(fault->message));
    if (fault->help.len)
        diag_help(d, "%.*s", STR_ARG(fault->help));
}

const Check check_dockerfile_syntax = {
    .id = "dockerfile-syntax",
    .severity = SEVERITY_ERROR,
    .help = "rewrite the instruction in that form, or remove it",
    .summary = "a Dockerfile does not parse",
    .why = "The build stops at an unknown instruction, flag or mount type, at an instruction that "
           "lacks its arguments or comes "
           "before FROM, and at a here-document that never ends. Templates of Dockerfiles are "
           "listed as unchecked instead.",
    .bad = "RUN apt-get update\n && apt-get install -y curl",
    .good = "RUN apt-get update \\\n && apt-get install -y curl",
    .on_dockerfile = on_dockerfile,
};
