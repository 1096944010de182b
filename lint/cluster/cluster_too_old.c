/* A component that needs a newer Kubernetes than the target. */
#include "lint/cluster/survey.h"

#include "kube/version.h"

static void visit(Lint *lint, const Release *release)
{
    Map reported = {0};
    VEC_EACH (workload, &lint_survey(lint)->workloads) {
        lint_focus(lint, (*workload)->object);
        VEC_EACH (part, &(*workload)->parts) {
            const Component *component = part->component;
            int oldest;
            if (!kube_version_minor(component->kubernetes, &oldest) ||
                release->kube_minor >= oldest || !map_add(lint->arena, &reported, component->id))
                continue;
            Diag *d = lint_report(lint, container_span(part->program->container),
                                  "%.*s needs Kubernetes 1.%d or later, and the target is 1.%d",
                                  STR_ARG(component->title), oldest, release->kube_minor);
            diag_help(d, "upgrade the cluster, or pick a release of it that supports 1.%d",
                      release->kube_minor);
        }
    }
}

const Check check_cluster_too_old = {
    .id = "cluster-too-old",
    .severity = SEVERITY_WARNING,
    .summary = "a known component needs a newer Kubernetes",
    .why = "Some components use APIs at run time that older clusters do not serve, so they install "
           "and then fail. The rule packs give the oldest version that each supports.",
    .bad = "image: registry.k8s.io/dra-driver-nvidia/dra-driver-nvidia-gpu  # on Kubernetes 1.30",
    .good = "image: nvcr.io/nvidia/k8s-device-plugin  # on Kubernetes 1.30",
    .on_environment = visit,
};
