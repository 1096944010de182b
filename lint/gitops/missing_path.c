/* A folder, chart or values file that Flux or Argo CD is pointed at, and will not find. */
#include "lint/gitops/fault.h"

static void visit(Lint *lint, const GitopsFault *fault)
{
    report_gitops_fault(lint, fault, GITOPS_MISSING_PATH);
}

const Check check_missing_path = {
    .id = "missing-path",
    .severity = SEVERITY_ERROR,
    .summary = "Flux or Argo CD is pointed at a path that is not there",
    .why = "Nothing of that Kustomization, HelmRelease or Application is deployed. It is an error "
           "when the source is this repository, and a warning when it may be another branch of "
           "it or an artifact made from it. A path in another repository is not judged.",
    .bad = "path: ./apps/prodution",
    .good = "path: ./apps/production",
    .help = "correct the path, or add what is missing",
    .on_gitops_fault = visit,
};
