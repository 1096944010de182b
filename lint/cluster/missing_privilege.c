/* Hardening that takes away what a known node agent works with. */
#include "lint/cluster/survey.h"

static void check_part(Lint *lint, const Workload *workload, const Part *part)
{
    const Component *component = part->component;
    const Container *container = part->program->container;
    if (component->privileged.len && !container_is_privileged(container)) {
        Diag *d = lint_report(lint, container_span(container), "%.*s is not privileged, but %.*s",
                              STR_ARG(component->title), STR_ARG(component->privileged));
        diag_help(
            d, "set `securityContext.privileged: true`, unless the runtime hands it the devices");
    }
    if (component->host_network.len &&
        !node_is_true(node_get(workload->pod->spec, "hostNetwork"))) {
        Diag *d = lint_report(lint, container_span(container),
                              "%.*s is not on the host's network, but %.*s",
                              STR_ARG(component->title), STR_ARG(component->host_network));
        diag_help(d, "set `hostNetwork: true` in the pod");
    }
    if (component->host_pid.len && !node_is_true(node_get(workload->pod->spec, "hostPID"))) {
        Diag *d = lint_report(lint, container_span(container),
                              "%.*s does not see the host's processes, but %.*s",
                              STR_ARG(component->title), STR_ARG(component->host_pid));
        diag_help(d, "set `hostPID: true` in the pod");
    }
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    VEC_EACH (workload, &lint_survey(lint)->workloads) {
        lint_focus(lint, (*workload)->object);
        VEC_EACH (part, &(*workload)->parts) {
            if (!(*workload)->windows)
                check_part(lint, *workload, part);
        }
    }
}

const Check check_missing_privilege = {
    .id = "missing-privilege",
    .severity = SEVERITY_WARNING,
    .summary = "a known component lacks the access to the host that it works with",
    .why = "Some node agents open device files, set up the host's network or enter its processes. "
           "Without `privileged`, `hostNetwork` or `hostPID` they cannot. The rule packs say which "
           "need what.",
    .bad = "containers: [{name: plugin, image: ascend-k8sdeviceplugin:v6.0.0}]",
    .good = "containers:\n- name: plugin\n  image: ascend-k8sdeviceplugin:v6.0.0\n"
            "  securityContext: {privileged: true}",
    .on_environment = visit,
};
