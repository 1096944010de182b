/* A source, a dependency or values that one of Flux's objects names, and will wait for. */
#include "lint/gitops/fault.h"

static void visit(Lint *lint, const GitopsFault *fault)
{
    report_gitops_fault(lint, fault, GITOPS_MISSING_REFERENCE);
}

const Check check_missing_source = {
    .id = "missing-source",
    .severity = SEVERITY_ERROR,
    .summary = "a source, dependency or ConfigMap that a Flux object names is not there",
    .why = "Flux waits for it and deploys nothing of that object. This covers `sourceRef`, "
           "`chartRef`, `dependsOn`, `valuesFrom` and `substituteFrom`. It is an error when all "
           "that Flux applies to the cluster could be built here, and a warning when something "
           "else may create it. A ConfigMap or Secret is often made elsewhere, so it is reported "
           "only if the repository nearly has it, or has it without the key.",
    .bad = "dependsOn:\n  - name: infrastucture",
    .good = "dependsOn:\n  - name: infrastructure",
    .help = "correct the name or the namespace, or add that object",
    .on_gitops_fault = visit,
};
