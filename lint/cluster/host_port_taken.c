/* A node gives each host port to one pod; a second that asks for it stays Pending. */
#include "lint/cluster/listeners.h"

#include "base/core/effort.h"
#include "cluster/placement/offers.h"

/* A workload's hold on a port. */
typedef struct {
    const Workload *workload;
    Span at;
    Str key; /* "9100/TCP" */
    Str address;
    const Component *listener; /* if only a pack knows of the port, and so the scheduler does not */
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
                         (Claim){workload, number->span,
                                 str_format(a, "%lld/%.*s", (long long)value,
                                            STR_ARG(protocol.len ? protocol : S("TCP"))),
                                 str_is(address, "0.0.0.0") ? S("") : address});
        }
    }
    Listeners listeners = host_network ? workload_listeners(a, workload) : (Listeners){0};
    VEC_EACH (each, &listeners)
        VEC_PUSH(a, &claims,
                 (Claim){workload, container_span(each->part->program->container),
                         str_format(a, "%u/TCP", each->port), each->address,
                         each->part->component});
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

static Diag *report_clash(Lint *lint, const Claim *claim, const Claim *rival, Str where)
{
    Arena *a = lint->arena;
    const Object *other = rival->workload->object;
    Diag *d = lint_report(lint, claim->at, "host port %.*s of %.*s is taken on %.*s by %.*s%s%.*s",
                          STR_ARG(claim->key), STR_ARG(object_title(a, claim->workload->object)),
                          STR_ARG(where), STR_ARG(object_title(a, other)),
                          other->namespace.len ? " in namespace " : "", STR_ARG(other->namespace));
    if (!rival->workload->installed)
        diag_label(d, rival->at, "taken here");
    const Component *listener = claim->listener ? claim->listener : rival->listener;
    if (listener) {
        /* The other side may declare the port and never open it. */
        d->severity = SEVERITY_WARNING;
        diag_note(d, "%.*s listens on it, on the host's network", STR_ARG(listener->title));
    }
    diag_help(d, "choose another port, or other nodes; otherwise %s",
              listener ? "whichever starts second cannot open it" : "its pods stay Pending there");
    return d;
}

/* Whether the DaemonSet asks nothing of a node that the other pod does not ask too. */
static bool follows_everywhere(const Workload *daemon, const Workload *other)
{
    const Node *spec = daemon->pod->spec, *other_spec = other->pod->spec;
    if (!daemon->constraints->daemon || daemon->constraints->node_name ||
        daemon->windows != other->windows)
        return false;
    const Node *selector = node_get(spec, "nodeSelector");
    NODE_EACH_PAIR (pair, selector) {
        const Node *same = node_find(node_get(other_spec, "nodeSelector"), node_text(&pair->key));
        bool is_usual = str_is(node_text(&pair->key), "kubernetes.io/os");
        if (!is_usual && !node_equal(&pair->value, same))
            return false;
    }
    if (daemon->constraints->terms.len && !node_equal(node_at(spec, "affinity.nodeAffinity"),
                                                      node_at(other_spec, "affinity.nodeAffinity")))
        return false;
    /* A pod that picks its nodes may pick those whose taint keeps the DaemonSet away. */
    bool tolerates_more =
        other->constraints->tolerations.len > 0 &&
        !node_equal(node_get(spec, "tolerations"), node_get(other_spec, "tolerations"));
    bool picks_other_nodes =
        node_count(node_get(other_spec, "nodeSelector")) > node_count(selector) ||
        other->constraints->terms.len > daemon->constraints->terms.len;
    return !(tolerates_more && picks_other_nodes);
}

/* With no nodes to go by, two pods of the release may still be bound to meet. */
static bool check_claim_without_nodes(Lint *lint, const Claim *claim, const Claims *holders)
{
    const Workload *workload = claim->workload;
    Str node = node_text(workload->constraints->node_name);
    VEC_EACH (holder, holders) {
        const Workload *other = holder->workload;
        effort_spend(8, "comparing host ports");
        if (other->installed || !clashes(lint, claim, holder))
            continue;
        if (node.len && str_eq(node, node_text(other->constraints->node_name))) {
            report_clash(lint, claim, holder, node);
            return true;
        }
        if (follows_everywhere(other, workload) ||
            (other->constraints->daemon && follows_everywhere(workload, other))) {
            report_clash(lint, claim, holder, S("its nodes"))->severity = SEVERITY_WARNING;
            return true;
        }
    }
    return false;
}

/* True if it reported. */
static bool check_claim(Lint *lint, const Claim *claim, const Claims *holders)
{
    Arena *a = lint->arena;
    const Workload *workload = claim->workload;
    const Claim *rival = NULL;
    ClusterNodes taken = {0};
    if (!facts_know_nodes(lint->context->facts))
        return check_claim_without_nodes(lint, claim, holders);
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
    report_clash(lint, claim, rival, cluster_nodes_text(a, &taken));
    return true;
}

/* Whether it is sure to have a pod on each node that it fits, and to keep it there. */
static bool settles(const Workload *workload)
{
    const Object *object = workload->object;
    Str restart = node_text_at(workload->pod->spec, "restartPolicy");
    if (object->hooks.len || STR_IN(restart, "Never", "OnFailure"))
        return false;
    bool has_one_node = workload->fit.nodes.len == 1 && !workload->fit.nodes.items[0]->is_pool;
    return workload->constraints->daemon || workload->constraints->node_name || has_one_node;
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

/* A DaemonSet has no choice of nodes, so the others are held against it. */
static Workloads daemons_first(Arena *a, const Workloads *workloads)
{
    Workloads daemons = {0}, others = {0};
    VEC_EACH (workload, workloads)
        VEC_PUSH(a, (*workload)->constraints->daemon ? &daemons : &others, *workload);
    VEC_APPEND(a, &daemons, &others);
    return daemons;
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    Survey *survey = lint_survey(lint);
    const Facts *facts = survey->facts;
    Map held = {0};
    bool any = false;
    Workloads in_order = daemons_first(lint->arena, &survey->workloads);
    VEC_EACH (each, &in_order) {
        const Workload *workload = *each;
        Claims claims = claims_of(lint->arena, workload);
        if (!claims.len || workload->dormant)
            continue;
        if (!any)
            hold_installed(survey, &held);
        any = true;
        check_workload(lint, workload, &claims, &held);
        if (settles(workload))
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
           "taken on every node that they fit. It is a warning when the nodes are unknown, and for "
           "a port that a known component opens without declaring it.",
    .bad = "hostNetwork: true\ncontainers: [{name: exporter, ports: [{containerPort: 9100}]}]\n"
           "# another node exporter is installed",
    .good = "hostNetwork: true\ncontainers: [{name: exporter, ports: [{containerPort: 9101}]}]",
    .on_environment = visit,
};
