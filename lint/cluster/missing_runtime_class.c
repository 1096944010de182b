/* A component that relies on its vendor's container runtime, where that is not the default. */
#include "lint/cluster/host_mounts.h"

static const Object *class_with_handler(const Survey *survey, Str handler)
{
    const Objects *lists[] = {survey->objects,
                              facts_objects(survey->facts, S("node.k8s.io"), S("RuntimeClass"))};
    for (size_t i = 0; i < COUNT(lists); i++) {
        VEC_EACH (object, lists[i]) {
            if (object_is(*object, "node.k8s.io", "RuntimeClass") &&
                str_eq(node_text_at((*object)->root, "handler"), handler))
                return *object;
        }
    }
    return NULL;
}

/* No API tells a node's default runtime. A class for the runtime hints that it is not the default.
 */
static void doubt_default_runtime(Lint *lint, const Part *part)
{
    const RuntimeClassNeed *need = part->component->runtime_class;
    const Object *class = class_with_handler(lint_survey(lint), need->name);
    if (!class) {
        lint_unchecked(lint,
                       str_format(lint->arena, "whether `%.*s` is the nodes' default runtime",
                                  STR_ARG(need->name)),
                       "no API tells; `crictl info` on a node does");
        return;
    }
    Diag *d = lint_report(lint, container_span(part->program->container),
                          "%.*s names no RuntimeClass, so it works only where `%.*s` is the "
                          "node's default runtime",
                          STR_ARG(part->component->title), STR_ARG(need->name));
    d->severity = SEVERITY_NOTE;
    diag_help(d,
              "set `runtimeClassName: %.*s` in the pod, unless `crictl info` on the nodes shows "
              "it as their default",
              STR_ARG(class->name));
}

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
    if (!found && hosts.len)
        doubt_default_runtime(lint, part);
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
           "it starts, and finds no GPU. Elsewhere the default runtime is not known, and it is a "
           "note if the cluster has a RuntimeClass for that runtime.",
    .bad = "containers: [{name: plugin, image: nvcr.io/nvidia/k8s-device-plugin}]  # on k3s",
    .good = "runtimeClassName: nvidia\n"
            "containers: [{name: plugin, image: nvcr.io/nvidia/k8s-device-plugin}]",
    .on_environment = visit,
};
