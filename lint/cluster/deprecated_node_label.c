/* Old node labels that kubelets still set, and so select what they always did. */
#include "lint/cluster/survey.h"

static void check_all(Lint *lint, const Requirements *requirements, Map *reported)
{
    VEC_EACH (requirement, requirements) {
        const KnownLabel *known = survey_label(lint_survey(lint), requirement->key);
        if (!known || !known->well_known || !known->replaced_by.len ||
            !map_add(lint->arena, reported, requirement->key))
            continue;
        Diag *d = lint_report(lint, requirement->at, "the node label `%.*s` is deprecated",
                              STR_ARG(requirement->key));
        diag_help(d, "select on `%.*s`; nodes still have both", STR_ARG(known->replaced_by));
    }
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    VEC_EACH (workload, &lint_survey(lint)->workloads) {
        const Constraints *constraints = (*workload)->constraints;
        Map reported = {0};
        lint_focus(lint, (*workload)->object);
        check_all(lint, &constraints->selector, &reported);
        /* Among several terms, an old label is there for old clusters. */
        if (constraints->terms.len == 1)
            check_all(lint, constraints->terms.items, &reported);
    }
}

const Check check_deprecated_node_label = {
    .id = "deprecated-node-label",
    .severity = SEVERITY_NOTE,
    .summary = "a selector on a node label that has a successor",
    .why = "Nodes still carry the `beta.kubernetes.io` labels, so the pods are placed as meant, "
           "but a later Kubernetes may drop them.",
    .bad = "nodeSelector: {beta.kubernetes.io/os: linux}",
    .good = "nodeSelector: {kubernetes.io/os: linux}",
    .on_environment = visit,
};
