/* A patch or replacement whose selector matches nothing. */
#include "lint/kustomize/fault.h"

static void visit(Lint *lint, const KustomizeFault *fault)
{
    if (fault->kind == KUSTOMIZE_UNMATCHED)
        report_fault(lint, fault);
}

const Check check_unmatched_target = {
    .id = "unmatched-target",
    .severity = SEVERITY_WARNING,
    .summary = "a kustomization's patch or replacement selects no object",
    .why = "Kustomize builds without a word, and the change is not made. It is not reported in a "
           "Component, which serves many builds, nor where a remote base may hold the object.",
    .bad = "patches:\n  - path: replicas.yaml\n    target: {kind: Deployment, name: wbe}",
    .good = "patches:\n  - path: replicas.yaml\n    target: {kind: Deployment, name: web}",
    .on_kustomize_fault = visit,
};
