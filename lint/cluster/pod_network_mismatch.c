/* A network plugin's range for all pods, held against the part that each node was given. */
#include "base/net/ip_range.h"
#include "lint/cluster/survey.h"

typedef struct {
    Str text;
    Span at;
    IpRange range;
} Network;

typedef VEC(Network) Networks;

static void add_network(Arena *a, Networks *networks, const Node *value, Span at)
{
    Network network = {node_text(value), at};
    if (ip_range_read(a, network.text, &network.range))
        VEC_PUSH(a, networks, network);
}

static Networks networks_of(Lint *lint, const Workload *workload, const Part *part)
{
    Arena *a = lint->arena;
    const PodNetwork *where = part->component->pod_network;
    Networks networks = {0};
    const Node *variable = where->env.len ? map_get(&part->program->env, where->env) : NULL;
    if (variable)
        add_network(a, &networks, variable, variable->span);
    const Node *volumes = node_get(workload->pod->spec, "volumes");
    NODE_EACH_ITEM (volume, volumes) {
        const Object *map = survey_find(lint_survey(lint), S("ConfigMap"), workload->namespace,
                                        node_text_at(volume, "configMap.name"));
        const Node *text =
            map ? node_find(node_get(map->root, "data"), part->component->config) : NULL;
        if (!text)
            continue;
        YamlError error;
        const Node *settings = yaml_load(a, source_new(a, map->name, node_text(text)), &error);
        VEC_EACH (key, &where->setting)
            add_network(a, &networks, node_find(settings, *key), text->span);
    }
    return networks;
}

/* The node's range of the network's family, if it lies outside; else empty. */
static Str stray_range(Arena *a, const Network *network, const ClusterNode *node)
{
    VEC_EACH (text, &node->pod_ranges) {
        IpRange own;
        if (ip_range_read(a, *text, &own) && own.size == network->range.size &&
            !ip_range_covers(network->range, own))
            return *text;
    }
    return S("");
}

static void explain(Diag *d, const Workload *workload, const Part *part)
{
    const PodNetwork *where = part->component->pod_network;
    if (where->degrades || workload_is_ready(workload))
        d->severity = SEVERITY_WARNING;
    diag_note(d, "%.*s", STR_ARG(where->why));
}

static void check_network(Lint *lint, const Workload *workload, const Part *part,
                          const Network *network)
{
    Arena *a = lint->arena;
    ClusterNodes outside = {0};
    VEC_EACH (node, &workload->fit.nodes)
        if (stray_range(a, network, *node).len)
            VEC_PUSH(a, &outside, *node);
    if (!outside.len)
        return;
    Diag *d = lint_report(lint, network->at,
                          "the pod network of %.*s, %.*s, does not hold the podCIDR of %.*s",
                          STR_ARG(part->component->title), STR_ARG(network->text),
                          STR_ARG(cluster_nodes_text(a, &outside)));
    diag_note(d, "%.*s has %.*s", STR_ARG(outside.items[0]->name),
              STR_ARG(stray_range(a, network, outside.items[0])));
    explain(d, workload, part);
    diag_help(d,
              "set it to the cluster's range for pods, the controller manager's `--cluster-cidr`");
}

/* Antrea has no range of its own: it only needs each node to have a podCIDR. */
static bool has_range(const PodNetwork *where)
{
    return where->env.len || where->setting.len;
}

static void check_part(Lint *lint, const Workload *workload, const Part *part)
{
    Arena *a = lint->arena;
    Networks networks = networks_of(lint, workload, part);
    VEC_EACH (network, &networks)
        check_network(lint, workload, part, network);
    ClusterNodes lacking = {0};
    bool knows_ranges = facts_know_nodes(lint->context->facts);
    VEC_EACH (node, &workload->fit.nodes) {
        if ((*node)->lacks_pod_ranges)
            VEC_PUSH(a, &lacking, *node);
        else if (!(*node)->pod_ranges.len && !(*node)->is_pool)
            knows_ranges = false;
    }
    if (lacking.len) {
        Diag *d = lint_report(
            lint, container_span(part->program->container),
            "%.*s goes by each node's podCIDR, and %.*s %s none", STR_ARG(part->component->title),
            STR_ARG(cluster_nodes_text(a, &lacking)), lacking.len == 1 ? "has" : "have");
        explain(d, workload, part);
        diag_help(d,
                  "run the controller manager with `--allocate-node-cidrs` and `--cluster-cidr`");
    }
    Str what = S("whether the pod network holds each node's podCIDR");
    if (!facts_know_nodes(lint->context->facts))
        lint_unchecked(lint, what, "%.*s",
                       STR_ARG(facts_why_unknown(a, lint->context->facts, S("Node"), S(""))));
    else if (!knows_ranges)
        lint_unchecked(lint, what,
                       "the facts show no `spec.podCIDR` for some nodes, which may have none");
    else if (!networks.len && has_range(part->component->pod_network))
        lint_unchecked(lint, what, "the release does not give the range");
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    VEC_EACH (workload, &lint_survey(lint)->workloads) {
        lint_focus(lint, (*workload)->object);
        VEC_EACH (part, &(*workload)->parts) {
            const PodNetwork *where = part->component->pod_network;
            if (where && program_meets(part->program, &where->condition))
                check_part(lint, *workload, part);
        }
    }
}

const Check check_pod_network_mismatch = {
    .id = "pod-network-mismatch",
    .severity = SEVERITY_ERROR,
    .summary = "a network plugin's pod network does not hold the nodes' podCIDR",
    .why = "The controller manager gives each node a part of the cluster's range for pods. A "
           "plugin that hands out addresses from that part must be told the same range; Flannel "
           "exits on a node whose part lies outside it, or that has none.",
    .bad = "net-conf.json: '{\"Network\": \"10.244.0.0/16\"}'\n# a Node\nspec: {podCIDR: "
           "10.42.1.0/24}",
    .good = "net-conf.json: '{\"Network\": \"10.42.0.0/16\"}'",
    .on_environment = visit,
};
