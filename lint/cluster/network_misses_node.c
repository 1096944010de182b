/* A node that a taint keeps the network plugin away from can run no ordinary pod. */
#include "lint/cluster/survey.h"

static const Component *needed_everywhere(const Workload *workload)
{
    VEC_EACH (part, &workload->parts)
        if (part->component->every_node.len)
            return part->component;
    return NULL;
}

/* Several DaemonSets of one component may share the nodes out between them. */
static Workloads twins_of(Lint *lint, const Workload *workload, const Component *component)
{
    Workloads twins = {0};
    VEC_EACH (other, &lint_survey(lint)->workloads)
        if (*other != workload && needed_everywhere(*other) == component)
            VEC_PUSH(lint->arena, &twins, *other);
    return twins;
}

static bool is_served(const Workloads *twins, const ClusterNode *node)
{
    VEC_EACH (twin, twins) {
        Obstacles obstacles = placement_obstacles((*twin)->constraints, node);
        if (obstacles_none(&obstacles))
            return true;
    }
    return false;
}

static void report(Lint *lint, const Workload *workload, const Component *component,
                   const Taint *taint, Str nodes)
{
    const Pair *tolerations = node_pair(workload->pod->spec, S("tolerations"));
    Diag *d = lint_report(lint, tolerations ? tolerations->key.span : object_span(workload->object),
                          "%.*s gets no pod on %.*s: it does not tolerate `%.*s`",
                          STR_ARG(component->title), STR_ARG(nodes),
                          STR_ARG(taint_text(lint->arena, taint)));
    diag_note(d, "%.*s", STR_ARG(component->every_node));
    diag_help(d, "add the toleration `{operator: Exists, effect: %.*s}`", STR_ARG(taint->effect));
}

static void check_workload(Lint *lint, const Workload *workload, const Component *component)
{
    Workloads twins = twins_of(lint, workload, component);
    VEC_EACH (group, &workload->fit.groups) {
        /* A selector that leaves nodes out is taken to be meant: they have another network. */
        if (!group->obstacles.taint || group->obstacles.unmet || group->obstacles.other_name)
            continue;
        ClusterNodes missed = {0};
        VEC_EACH (node, &group->nodes)
            if (!str_is((*node)->os, "windows") && !is_served(&twins, *node))
                VEC_PUSH(lint->arena, &missed, *node);
        if (missed.len) {
            report(lint, workload, component, group->obstacles.taint,
                   cluster_nodes_text(lint->arena, &missed));
            return;
        }
    }
    /* Every node has this taint until its network is up. DaemonSets are only given the
     * toleration for its NoExecute twin. */
    Taint not_ready = {S("node.kubernetes.io/not-ready"), S(""), S("NoSchedule")};
    if (!constraints_tolerate(workload->constraints, &not_ready))
        report(lint, workload, component, &not_ready, S("a new node"));
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    VEC_EACH (each, &lint_survey(lint)->workloads) {
        const Workload *workload = *each;
        const Component *component = needed_everywhere(workload);
        if (!component || !workload->constraints->daemon || workload->windows ||
            workload->object->partial)
            continue;
        lint_focus(lint, workload->object);
        check_workload(lint, workload, component);
    }
}

const Check check_network_misses_node = {
    .id = "network-misses-node",
    .severity = SEVERITY_WARNING,
    .summary = "a taint keeps a network plugin off some nodes",
    .why = "A node without the network plugin stays NotReady, and its pods get no address. So the "
           "plugin must tolerate every taint, also `node.kubernetes.io/not-ready:NoSchedule`, "
           "which a new node has until the plugin runs there.",
    .bad = "containers: [{name: flannel, image: flannel/flannel:v0.26.2}]\n"
           "tolerations: [{key: node-role.kubernetes.io/control-plane, operator: Exists}]",
    .good = "tolerations: [{operator: Exists, effect: NoSchedule}]",
    .on_environment = visit,
};
