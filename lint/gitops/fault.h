/* What the rules about Flux's and Argo CD's objects share. */
#ifndef PREFLIGHT_LINT_GITOPS_FAULT_H
#define PREFLIGHT_LINT_GITOPS_FAULT_H

#include "kube/gitops.h"
#include "lint/check.h"

/* Reports the fault if it is of this kind. A suspended object is not acted on, so it only warns. */
static inline void report_gitops_fault(Lint *lint, const GitopsFault *fault, GitopsFaultKind kind)
{
    if (fault->kind != kind)
        return;
    Diag *d = lint_report(lint, fault->at, "%.*s", STR_ARG(fault->message));
    d->help = str_or(fault->help, d->help);
    if (!fault->is_proved || node_is_true(node_at(fault->object->root, "spec.suspend")))
        d->severity = SEVERITY_WARNING;
}

#endif
