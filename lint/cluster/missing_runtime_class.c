/* A component that relies on its vendor's container runtime, where that is not the default. */
#include "lint/cluster/host_mounts.h"

static void check_part(Lint *lint, const Workload *workload, const Part *part)
{
    Survey *survey = lint_survey(lint);
    const RuntimeClassNeed *need = part->component->runtime_class;
    const Distribution *found = NULL;
    bool certain;
    ClusterNodes hosts = workload_hosts(survey, workload, &certain), affected = {0};
    VEC_EACH (node, &hosts) {
        VEC_EACH (distribution, survey_node_distributions(survey, *node)) {
            if (strvec_has(&need->distributions, (*distribution)->id)) {
                found = *distribution;
                VEC_PUSH(lint->arena, &affected, *node);
                break;
            }
        }
    }
    if (!found)
        return;
    Diag *d = lint_report(
        lint, container_span(part->program->container),
        "%.*s names no RuntimeClass, and on %.*s (%.*s) `%.*s` is not the default runtime",
        STR_ARG(part->component->title), STR_ARG(found->title),
        STR_ARG(cluster_nodes_text(lint->arena, &affected)), STR_ARG(need->name));
    diag_note(d, "%.*s", STR_ARG(need->why));
    diag_help(d,
              "set `runtimeClassName: %.*s` in the pod, unless the nodes were set up with it as "
              "their default",
              STR_ARG(need->name));
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    VEC_EACH (each, &lint_survey(lint)->workloads) {
        const Workload *workload = *each;
        if (!facts_know_nodes(lint->context->facts) || workload_is_ready(workload) ||
            node_text_at(workload->pod->spec, "runtimeClassName").len)
            continue;
        lint_focus(lint, workload->object);
        VEC_EACH (part, &workload->parts) {
            if (part->component->runtime_class)
                check_part(lint, workload, part);
        }
    }
}

const Check check_missing_runtime_class = {
    .id = "missing-runtime-class",
    .severity = SEVERITY_WARNING,
    .summary = "a component that needs its vendor's runtime does not ask for it",
    .why = "NVIDIA's device plugin gets the driver from the `nvidia` container runtime. k3s and "
           "RKE2 register that runtime without making it the default, so a pod that does not name "
           "it starts, and finds no GPU.",
    .bad = "containers: [{name: plugin, image: nvcr.io/nvidia/k8s-device-plugin}]  # on k3s",
    .good = "runtimeClassName: nvidia\n"
            "containers: [{name: plugin, image: nvcr.io/nvidia/k8s-device-plugin}]",
    .on_environment = visit,
};
