/* The builder words its own faults; the rules give them their id and severity. */
#ifndef PREFLIGHT_LINT_KUSTOMIZE_FAULT_H
#define PREFLIGHT_LINT_KUSTOMIZE_FAULT_H

#include "kube/kustomize/kustomize.h"
#include "lint/check.h"

static inline Diag *report_fault(Lint *lint, const KustomizeFault *fault)
{
    Diag *d = lint_report(lint, fault->at, "%.*s", STR_ARG(fault->message));
    if (fault->help.len)
        diag_help(d, "%.*s", STR_ARG(fault->help));
    if (fault->other.source)
        diag_label(d, fault->other, "%.*s", STR_ARG(fault->other_message));
    return d;
}

#endif
