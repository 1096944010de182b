/* A DaemonSet that serves some hardware can have pods and still miss the nodes that matter. */
#include "lint/cluster/survey.h"

static const Hardware *served_hardware(Lint *lint, const Workload *workload)
{
    VEC_EACH (part, &workload->parts) {
        if (part->component->hardware.len)
            return packs_hardware(lint->arena, lint->context->packs, part->component->hardware);
    }
    return NULL;
}

static ClusterNodes nodes_with(Arena *a, const Hardware *hardware, const ClusterNodes *nodes)
{
    ClusterNodes found = {0};
    VEC_EACH (node, nodes) {
        if (platform_has_hardware(hardware, *node) == TRUTH_YES)
            VEC_PUSH(a, &found, *node);
    }
    return found;
}

/* Several DaemonSets may share the nodes out between them. */
static bool has_twin(Survey *survey, const Workload *workload)
{
    VEC_EACH (other, &survey->workloads) {
        if (*other != workload && (*other)->parts.len &&
            (*other)->parts.items[0].component == workload->parts.items[0].component)
            return true;
    }
    return false;
}

static void check_workload(Lint *lint, const Workload *workload, const Hardware *hardware)
{
    Arena *a = lint->arena;
    bool serves_some = nodes_with(a, hardware, &workload->fit.nodes).len > 0;
    VEC_EACH (group, &workload->fit.groups) {
        /* Where it serves some, a selector that leaves out others is taken to be meant. */
        if (group->obstacles.other_name || (serves_some && group->obstacles.unmet))
            continue;
        ClusterNodes missed = nodes_with(a, hardware, &group->nodes);
        if (!missed.len)
            continue;
        const Taint *taint = group->obstacles.taint;
        const Pair *tolerations = node_pair(workload->pod->spec, S("tolerations"));
        Diag *d = lint_report(
            lint, tolerations ? tolerations->key.span : object_span(workload->object),
            "%.*s gets no pod on %.*s, which %s %.*s", STR_ARG(object_title(a, workload->object)),
            STR_ARG(cluster_nodes_text(a, &missed)), missed.len == 1 ? "has" : "have",
            STR_ARG(hardware->title));
        diag_note(d, "%.*s", STR_ARG(placement_reason(a, workload->constraints, group)));
        if (taint)
            diag_help(d, "add the toleration `{key: %.*s, operator: Exists, effect: %.*s}`",
                      STR_ARG(taint->key), STR_ARG(taint->effect));
        else
            diag_help(d, "widen the selector, or label those nodes");
        return;
    }
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    Survey *survey = lint_survey(lint);
    VEC_EACH (each, &survey->workloads) {
        const Workload *workload = *each;
        const Hardware *hardware = workload->constraints->daemon && workload->fit.nodes.len
                                       ? served_hardware(lint, workload)
                                       : NULL;
        lint_focus(lint, workload->object);
        if (hardware && !has_twin(survey, workload))
            check_workload(lint, workload, hardware);
    }
}

const Check check_daemonset_misses_hardware = {
    .id = "daemonset-misses-hardware",
    .severity = SEVERITY_WARNING,
    .summary = "a device plugin or exporter that runs, but not where its hardware is",
    .why = "Accelerator nodes are often tainted. A DaemonSet that does not tolerate the taint "
           "runs on every other node, looks healthy, and serves no device. Tolerate the taint, "
           "or widen the selector.",
    .bad = "containers: [{name: exporter, image: nvcr.io/nvidia/k8s/dcgm-exporter}]\n"
           "# the GPU nodes have the taint nvidia.com/gpu:NoSchedule",
    .good = "tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]",
    .on_environment = visit,
};
