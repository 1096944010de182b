/* A node gives each host port to one pod; a second that asks for it stays Pending. */
#include "lint/cluster/survey.h"

#include "cluster/placement/offers.h"

/* A workload's hold on a port. */
typedef struct {
    const Workload *workload;
    const Node *port;
    Str key; /* "9100/TCP" */
    Str address;
} Claim;

typedef VEC(Claim) Claims;

static Claims claims_of(Arena *a, const Workload *workload)
{
    Claims claims = {0};
    bool host_network = node_is_true(node_get(workload->pod->spec, "hostNetwork"));
    VEC_EACH (container, &workload->pod->containers) {
        const Node *ports = node_get(container->node, "ports");
        if (container->role != CONTAINER_MAIN && !node_get(container->node, "restartPolicy"))
            continue;
        NODE_EACH_ITEM (port, ports) {
            const Node *number = node_get(port, host_network ? "containerPort" : "hostPort");
            Str protocol = node_text_at(port, "protocol"), address = node_text_at(port, "hostIP");
            int64_t value;
            if (node_int(number, &value) && value > 0)
                VEC_PUSH(a, &claims,
                         (Claim){workload, number,
                                 str_format(a, "%lld/%.*s", (long long)value,
                                            STR_ARG(protocol.len ? protocol : S("TCP"))),
                                 str_is(address, "0.0.0.0") ? S("") : address});
        }
    }
    return claims;
}

static void hold(Arena *a, Map *held, const Workload *workload)
{
    Claims claims = claims_of(a, workload);
    VEC_EACH (claim, &claims) {
        MapEntry *entry = map_entry(a, held, claim->key);
        if (!entry->value)
            entry->value = NEW(a, Claims);
        VEC_PUSH(a, (Claims *)entry->value, *claim);
    }
}

/* Whether the pod is of a workload that the release replaces, or of a DaemonSet that holds the
 * port in its name already. A Deployment's pods belong to `name-hash`. */
static bool is_accounted_for(Survey *survey, const Object *pod)
{
    const Node *owner = node_item(node_at(pod->root, "metadata.ownerReferences"), 0);
    Str kind = node_text_at(owner, "kind"), name = node_text_at(owner, "name");
    if (str_is(kind, "ReplicaSet")) {
        kind = S("Deployment");
        name = str_slice(name, 0, str_find_last_char(name, '-'));
    }
    return survey_find(survey, kind, pod->namespace, name) ||
           survey_find(survey, pod->kind, pod->namespace, pod->name) ||
           (str_is(kind, "DaemonSet") &&
            facts_find(survey->facts, S("apps"), kind, pod->namespace, name));
}

static void hold_installed(Survey *survey, Map *held)
{
    Arena *a = survey->arena;
    VEC_EACH (workload, survey_installed(survey)) {
        if ((*workload)->constraints->daemon)
            hold(a, held, *workload);
    }
    VEC_EACH (object, facts_objects(survey->facts, S(""), S("Pod"))) {
        Workload pod = {.object = *object, .pod = (*object)->pod, .installed = true};
        if (pod.pod && claims_of(a, &pod).len && node_text_at(pod.pod->spec, "nodeName").len &&
            !object_is_dormant(*object) && !is_accounted_for(survey, *object))
            hold(a, held, arena_copy(a, &pod, sizeof pod));
    }
}

static bool runs_on(const Workload *holder, const ClusterNode *node)
{
    if (!holder->constraints)
        return str_eq(node_text_at(holder->pod->spec, "nodeName"), node->name);
    Obstacles obstacles = placement_obstacles(holder->constraints, node);
    return obstacles_none(&obstacles);
}

static bool clashes(const Lint *lint, const Claim *a, const Claim *b)
{
    bool alternatives =
        lint->release->loose_files && !b->workload->installed &&
        a->workload->object->document.source != b->workload->object->document.source;
    return !alternatives && (!a->address.len || !b->address.len || str_eq(a->address, b->address));
}

/* True if it reported. */
static bool check_claim(Lint *lint, const Claim *claim, const Claims *holders)
{
    Arena *a = lint->arena;
    const Workload *workload = claim->workload;
    const Claim *rival = NULL;
    ClusterNodes taken = {0};
    VEC_EACH (node, &workload->fit.nodes) {
        VEC_EACH (holder, holders) {
            if (clashes(lint, claim, holder) && runs_on(holder->workload, *node)) {
                rival = rival ? rival : holder;
                VEC_PUSH(a, &taken, *node);
                break;
            }
        }
    }
    if (!rival || (!workload->constraints->daemon && taken.len < workload->fit.nodes.len))
        return false;
    const Object *other = rival->workload->object;
    Diag *d = lint_report(lint, claim->port->span,
                          "host port %.*s of %.*s is taken on %.*s by %.*s%s%.*s",
                          STR_ARG(claim->key), STR_ARG(object_title(a, workload->object)),
                          STR_ARG(cluster_nodes_text(a, &taken)), STR_ARG(object_title(a, other)),
                          other->namespace.len ? " in namespace " : "", STR_ARG(other->namespace));
    if (!rival->workload->installed)
        diag_label(d, rival->port->span, "taken here");
    diag_help(d, "choose another port, or other nodes; otherwise its pods stay Pending there");
    return true;
}

static void check_workload(Lint *lint, const Workload *workload, const Claims *claims,
                           const Map *held)
{
    lint_focus(lint, workload->object);
    VEC_EACH (claim, claims) {
        const Claims *holders = map_get(held, claim->key);
        if (holders && check_claim(lint, claim, holders))
            return;
    }
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    Survey *survey = lint_survey(lint);
    const Facts *facts = survey->facts;
    Map held = {0};
    bool any = false;
    for (size_t i = 0; i < survey->workloads.len; i++) {
        const Workload *workload = survey->workloads.items[i];
        Claims claims = claims_of(lint->arena, workload);
        if (!claims.len || workload->dormant)
            continue;
        if (!any)
            hold_installed(survey, &held);
        any = true;
        check_workload(lint, workload, &claims, &held);
        if (workload->constraints->daemon)
            hold(lint->arena, &held, workload);
    }
    bool others_known = facts_objects(facts, S("apps"), S("DaemonSet"))->len ||
                        facts_objects(facts, S(""), S("Pod"))->len ||
                        facts_list_complete(facts, S("Pod"), S("")) ||
                        facts_list_complete(facts, S("DaemonSet"), S(""));
    if (any && !(others_known && facts_know_nodes(facts)))
        lint_unchecked(lint, S("whether host ports are free"), "%.*s",
                       STR_ARG(facts_why_unknown(lint->arena, facts,
                                                 others_known ? S("Node") : S("Pod"), S(""))));
}

const Check check_host_port_taken = {
    .id = "host-port-taken",
    .severity = SEVERITY_ERROR,
    .summary = "a host port that another pod already has on those nodes",
    .why = "The scheduler gives a node's port to one pod, and with hostNetwork every container "
           "port is a host port. A DaemonSet's pod stays Pending on each node where another "
           "DaemonSet or a running pod has the port; other workloads are reported when it is "
           "taken on every node that they fit.",
    .bad = "hostNetwork: true\ncontainers: [{name: exporter, ports: [{containerPort: 9100}]}]\n"
           "# another node exporter is installed",
    .good = "hostNetwork: true\ncontainers: [{name: exporter, ports: [{containerPort: 9101}]}]",
    .on_environment = visit,
};
