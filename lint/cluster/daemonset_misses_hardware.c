/* A DaemonSet that serves some hardware can have pods and still miss the nodes that matter. */
#include "lint/cluster/survey.h"

typedef VEC(const Hardware *) HardwareList;

static bool labels_pci_devices(const Component *component)
{
    VEC_EACH (offer, &component->provides->labels) {
        if (offer->pci)
            return true;
    }
    return false;
}

/* What labels PCI devices serves every one of them. */
static HardwareList served_hardware(Lint *lint, const Workload *workload)
{
    HardwareList served = {0};
    VEC_EACH (part, &workload->parts) {
        bool serves_all = labels_pci_devices(part->component);
        if (served.len || (!serves_all && !part->component->hardware.len))
            continue;
        PackList packs = packs_with(lint->arena, lint->context->packs, "hardware");
        VEC_EACH (pack, &packs) {
            VEC_EACH (hardware, &(*pack)->hardware) {
                if (serves_all ? hardware->pci_vendor.len > 0
                               : str_eq(hardware->id, part->component->hardware))
                    VEC_PUSH(lint->arena, &served, hardware);
            }
        }
    }
    return served;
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
        if (!workload->constraints->daemon || !workload->fit.nodes.len)
            continue;
        HardwareList served = served_hardware(lint, workload);
        if (!served.len || has_twin(survey, workload))
            continue;
        lint_focus(lint, workload->object);
        VEC_EACH (hardware, &served)
            check_workload(lint, workload, *hardware);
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
