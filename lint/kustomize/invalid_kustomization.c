/* What Kustomize refuses to build. */
#include "lint/kustomize/fault.h"

static void visit(Lint *lint, const KustomizeFault *fault)
{
    if (fault->kind == KUSTOMIZE_REFUSED)
        report_fault(lint, fault);
    else if (fault->kind == KUSTOMIZE_RESTRICTED)
        report_fault(lint, fault)->severity = SEVERITY_WARNING;
}

const Check check_invalid_kustomization = {
    .id = "invalid-kustomization",
    .severity = SEVERITY_ERROR,
    .summary = "Kustomize refuses to build a kustomization",
    .why = "Nothing of it is applied. The causes are a file that is not there, an unknown field, a "
           "patch or replacement that does not fit its object, two objects of one name, and a "
           "cycle of bases. A file outside the kustomization's folder is a warning unless it is "
           "known what builds it: kubectl "
           "refuses it by default, and Flux does not.",
    .bad = "resources:\n  - deploymnet.yaml",
    .good = "resources:\n  - deployment.yaml",
    .help = "mend this line; until then `kubectl kustomize` builds nothing",
    .on_kustomize_fault = visit,
};
