/* Flux's objects that wait for each other. */
#include "lint/gitops/fault.h"

static void visit(Lint *lint, const GitopsFault *fault)
{
    report_gitops_fault(lint, fault, GITOPS_DEPENDENCY_CYCLE);
}

const Check check_dependency_cycle = {
    .id = "dependency-cycle",
    .severity = SEVERITY_ERROR,
    .summary = "Flux's objects wait for each other",
    .why = "A Kustomization or HelmRelease is applied once all in its `dependsOn` are ready. Those "
           "in a circle never are.",
    .bad = "metadata: {name: apps}\nspec:\n  dependsOn: [{name: apps}]",
    .good = "metadata: {name: apps}\nspec:\n  dependsOn: [{name: infrastructure}]",
    .help = "take one step of the circle out of its `dependsOn`",
    .on_gitops_fault = visit,
};
