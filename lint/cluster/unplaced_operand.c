/* An operator installs cleanly, and the pods that it then makes find no node. */
#include "lint/cluster/unplaced.h"

#include "base/core/effort.h"
#include "cluster/placement/rbac.h"
#include "kube/apis.h"
#include "kube/placeholder.h"

/* One edit usually cures all the operands of a custom resource, so they share a finding. */
typedef struct {
    Diag *diag;
    StrVec others;
} Shared;

typedef struct {
    Lint *lint;
    Survey *survey;
    Map findings; /* by the place and the cause, to a Shared */
} Scan;

/* NULL if another operand has the finding already. */
static Diag *report_once(Scan *scan, const PlannedOperand *planned, Span at, Str outcome)
{
    Arena *a = scan->lint->arena;
    const Object *object = planned->workload->object;
    Str key =
        str_format(a, "%p %zu %.*s", (const void *)at.source, (size_t)at.start, STR_ARG(outcome));
    Shared *shared = map_get(&scan->findings, key);
    if (shared) {
        VEC_PUSH(a, &shared->others, object_title(a, object));
        return NULL;
    }
    shared = NEW(a, Shared);
    shared->diag = lint_report(scan->lint, operand_span(planned, at),
                               "%.*s will make %.*s, which %.*s", STR_ARG(planned->maker->title),
                               STR_ARG(object_title(a, object)), STR_ARG(outcome));
    diag_settle_operand(scan->lint, shared->diag, planned);
    map_put(a, &scan->findings, key, shared);
    return shared->diag;
}

static void advise_toleration(Diag *d, const PlannedOperand *planned, const Taint *taint)
{
    bool loses_own = planned->operand->tolerations->replaces && !planned->tolerations.value;
    diag_help(d, "add `{key: %.*s, operator: Exists, effect: %.*s}` to `%.*s`%s",
              STR_ARG(taint->key), STR_ARG(taint->effect), STR_ARG(planned->tolerations.name),
              loses_own ? "; that list replaces the operator's own tolerations" : "");
}

static bool may_have(const Hardware *hardware, const ClusterNodes *nodes)
{
    VEC_EACH (node, nodes) {
        if (platform_has_hardware(hardware, *node) == TRUTH_UNKNOWN)
            return true;
    }
    return false;
}

/* Several resources of one kind, such as NVIDIADriver, may share the nodes out between them. */
static ClusterNodes unserved(Scan *scan, const PlannedOperand *planned, const ClusterNodes *nodes)
{
    ClusterNodes meant = operand_nodes(scan->lint->arena, planned, nodes), missed = {0};
    const PlannedOperands *all = lint_operands(scan->lint);
    VEC_EACH (node, &meant) {
        bool is_served = false;
        effort_spend(all->len, "placing an operator's pods");
        VEC_EACH (twin, all) {
            if (twin->operand != planned->operand)
                continue;
            Obstacles obstacles = placement_obstacles(twin->workload->constraints, *node);
            is_served = is_served || obstacles_none(&obstacles);
        }
        if (!is_served)
            VEC_PUSH(scan->lint->arena, &missed, *node);
    }
    return missed;
}

static void check_hardware(Scan *scan, const PlannedOperand *planned)
{
    Arena *a = scan->lint->arena;
    const Workload *workload = planned->workload;
    bool serves_some = operand_nodes(a, planned, &workload->fit.nodes).len > 0;
    VEC_EACH (group, &workload->fit.groups) {
        ClusterNodes missed = unserved(scan, planned, &group->nodes);
        const Taint *taint = group->obstacles.taint;
        if (taint && !serves_some && !missed.len && may_have(planned->hardware, &group->nodes))
            lint_unchecked(scan->lint,
                           str_format(a,
                                      "whether a node with the taint `%.*s` has %.*s, and so needs "
                                      "the pods that %.*s makes",
                                      STR_ARG(taint->key), STR_ARG(planned->hardware->title),
                                      STR_ARG(planned->maker->title)),
                           "host facts (`preflight facts --host`) list each node's PCI devices");
        /* Where it serves some, a selector that leaves out others is taken to be meant. */
        if (!missed.len || (serves_some && group->obstacles.unmet))
            continue;
        if (!taint &&
            supply_labels(scan->survey, workload, missed.items[0]).outlook != OUTLOOK_NEVER)
            continue;
        Str outcome = str_format(
            a, "gets no pod on %.*s, though %s %.*s", STR_ARG(cluster_nodes_text(a, &missed)),
            missed.len == 1 ? "it has" : "they have", STR_ARG(planned->hardware->title));
        Span at = taint ? planned->tolerations.at : unplaced_span(a, workload);
        Diag *d = report_once(scan, planned, at, outcome);
        if (!d)
            continue;
        d->severity = SEVERITY_WARNING;
        diag_note(d, "%.*s", STR_ARG(placement_reason(a, workload->constraints, group)));
        if (taint)
            advise_toleration(d, planned, taint);
        else
            diag_help(d, "widen its selector or affinity, or label those nodes");
    }
}

static void check_any_node(Scan *scan, const PlannedOperand *planned)
{
    const Workload *workload = planned->workload;
    Supply supply = supply_anywhere(scan->survey, workload);
    if (supply.outlook != OUTLOOK_NEVER)
        return;
    Diag *d =
        report_once(scan, planned, unplaced_span(scan->lint->arena, workload), S("fits no node"));
    if (!d)
        return;
    unplaced_explain(scan->lint, d, workload, &supply);
    if (unplaced_only_by_taint(workload))
        diag_note(d, "it gets its tolerations from `%.*s`", STR_ARG(planned->tolerations.name));
}

typedef struct {
    Map by_name; /* also by the hostname label, to a ClusterNode */
    Map groups;  /* a node's name, to the NodeGroup that keeps the pods off it */
} NodeIndex;

static NodeIndex index_nodes(Arena *a, const Facts *facts, const NodeFit *fit)
{
    NodeIndex index = {0};
    uint32_t hostname = facts_label_id(facts, S("kubernetes.io/hostname"));
    effort_spend(facts->nodes.len, "placing an operator's pods");
    VEC_EACH (node, &facts->nodes) {
        const NodeLabel *label = cluster_node_label(*node, hostname);
        map_put(a, &index.by_name, (*node)->name, *node);
        if (label)
            map_put(a, &index.by_name, label->value, *node);
    }
    VEC_EACH (group, &fit->groups) {
        /* A cordon is lifted again. */
        if (!group->obstacles.taint && !group->obstacles.unmet)
            continue;
        VEC_EACH (node, &group->nodes)
            if (!(*node)->unschedulable)
                map_put(a, &index.groups, (*node)->name, group);
    }
    return index;
}

/* `group` is NULL if the cluster has no such node. */
static void explain_named(Scan *scan, Diag *d, const PlannedOperand *planned,
                          const NodeGroup *group)
{
    Arena *a = scan->lint->arena;
    if (!group) {
        diag_note(d, "the cluster has no node of that name, only %.*s",
                  STR_ARG(cluster_nodes_text(a, &scan->survey->facts->nodes)));
        diag_help(d, "write the node's name, or its label `kubernetes.io/hostname`");
        return;
    }
    diag_note(d, "%.*s", STR_ARG(placement_reason(a, planned->workload->constraints, group)));
    if (group->obstacles.taint)
        advise_toleration(d, planned, group->obstacles.taint);
    else
        diag_help(d, "widen its selector or affinity, or label that node");
}

/* The operator passes over a named node that it cannot use, and says so only in its log. */
static void check_named_nodes(Scan *scan, const PlannedOperand *planned)
{
    Arena *a = scan->lint->arena;
    NodeIndex index = index_nodes(a, scan->survey->facts, &planned->workload->fit);
    NODE_EACH_ITEM (item, planned->node_names.value) {
        const Node *written = node_get(item, "name");
        Str name = node_text(written);
        if (!name.len || placeholder_is_marked(name)) {
            lint_unchecked(scan->lint,
                           str_format(a, "a node in `%.*s`", STR_ARG(planned->node_names.name)),
                           "its name is not given, or is a placeholder");
            continue;
        }
        const ClusterNode *node = map_get(&index.by_name, name);
        const NodeGroup *group = node ? map_get(&index.groups, node->name) : NULL;
        if (node && !group)
            continue;
        Str outcome = str_concat(a, S("gets no pod on "), lint_quote(scan->lint, written));
        Diag *d = report_once(scan, planned, written->span, outcome);
        if (!d)
            continue;
        d->severity = SEVERITY_WARNING;
        explain_named(scan, d, planned, group);
    }
}

static void check_spread(Scan *scan, const PlannedOperand *planned)
{
    Arena *a = scan->lint->arena;
    const Workload *workload = planned->workload;
    const ClusterNodes *nodes = &workload->fit.nodes;
    if ((int64_t)nodes->len >= planned->nodes_needed)
        return;
    VEC_EACH (node, nodes) {
        if ((*node)->is_pool)
            return;
    }
    Str outcome =
        str_format(a, "needs %lld nodes, one for each pod, and fits only %.*s",
                   (long long)planned->nodes_needed, STR_ARG(cluster_nodes_text(a, nodes)));
    Diag *d = report_once(scan, planned, planned->spread.at, outcome);
    if (!d)
        return;
    d->severity = SEVERITY_WARNING;
    if (workload->fit.groups.len) {
        const NodeGroup *group = workload->fit.groups.items;
        diag_note(d, "%.*s: %.*s", STR_ARG(cluster_nodes_text(a, &group->nodes)),
                  STR_ARG(placement_reason(a, workload->constraints, group)));
    }
    diag_help(d, "lower `%.*s`, or give the pods more nodes", STR_ARG(planned->spread.name));
}

static void check_operand(Scan *scan, const PlannedOperand *planned)
{
    Arena *a = scan->lint->arena;
    const Facts *facts = scan->survey->facts;
    lint_focus_operand(scan->lint, planned);
    if (!facts_know_nodes(facts) || planned->placement_unknown) {
        Str why = facts_know_nodes(facts)
                      ? S("a setting that places them is not in the release, or cannot be read")
                      : facts_why_unknown(a, facts, S("Node"), S(""));
        lint_unchecked(scan->lint,
                       str_format(a, "where the pods that %.*s makes will run",
                                  STR_ARG(planned->maker->title)),
                       "%.*s", STR_ARG(why));
    } else if (planned->node_names.value) {
        check_named_nodes(scan, planned);
    } else if (planned->hardware) {
        check_hardware(scan, planned);
    } else if (planned->workload->fit.nodes.len) {
        check_spread(scan, planned);
    } else if (facts->nodes.len) {
        check_any_node(scan, planned);
    }
}

static bool may_make_workloads(Scan *scan, const Workload *workload)
{
    static const char *const made[] = {"daemonsets", "deployments", "statefulsets"};
    for (size_t i = 0; i < COUNT(made); i++)
        if (rbac_allows(scan->survey, workload, "create", S("apps"), str_from(made[i])))
            return true;
    return false;
}

/* False if no pack knows the workload as an operator. */
static bool list_known_operator(Scan *scan, const Workload *workload)
{
    Arena *a = scan->lint->arena;
    Operators makers = operators_known(a, scan->survey->packs);
    VEC_EACH (maker, &makers) {
        const Container *container = operator_container(*maker, workload);
        if (!container)
            continue;
        /* The first operand is made from the operator's main resource. */
        const KnownOperand *first = (*maker)->operands.items;
        if (!operand_sources(scan->survey, first, container).len)
            lint_unchecked(
                scan->lint,
                str_format(a, "the pods that %.*s makes from a %.*s", STR_ARG((*maker)->title),
                           STR_ARG(first->source->kind)),
                "neither the release nor the facts have one; check the file that holds it");
        return true;
    }
    return false;
}

static bool deals_in_custom_kinds(const Release *release)
{
    VEC_EACH (object, &release->objects) {
        const Node *rules =
            str_ends((*object)->kind, S("Role")) ? node_get((*object)->root, "rules") : NULL;
        NODE_EACH_ITEM (rule, rules) {
            Str group = node_text(node_item(node_get(rule, "apiGroups"), 0));
            if (str_contains(group, S(".")) && !kube_group_is_builtin(group))
                return true;
        }
    }
    return release->crds.len > 0;
}

static void list_operators(Scan *scan)
{
    Arena *a = scan->lint->arena;
    if (!deals_in_custom_kinds(scan->lint->release))
        return;
    VEC_EACH (each, &scan->survey->workloads) {
        const Workload *workload = *each;
        bool stays = STR_IN(workload->object->kind, "Deployment", "StatefulSet");
        if (!stays || workload->installed || workload->dormant ||
            list_known_operator(scan, workload) || !may_make_workloads(scan, workload))
            continue;
        lint_unchecked(
            scan->lint,
            str_format(a, "the pods that %.*s may make",
                       STR_ARG(object_title(a, workload->object))),
            "no rule pack knows it as an operator; run `check --installed` once it runs");
    }
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    Scan scan = {.lint = lint, .survey = lint_survey(lint)};
    VEC_EACH (planned, lint_operands(lint))
        check_operand(&scan, planned);
    MAP_EACH (entry, &scan.findings) {
        const Shared *shared = entry->value;
        if (shared->others.len)
            diag_note(
                shared->diag, "the same goes for %.*s",
                STR_ARG(str_join(lint->arena, shared->others.items, shared->others.len, S(", "))));
    }
    list_operators(&scan);
}

const Check check_unplaced_operand = {
    .id = "unplaced-operand",
    .severity = SEVERITY_ERROR,
    .summary = "pods that an operator will make cannot run where they are needed",
    .why = "An operator makes its DaemonSets and Deployments after the install has succeeded, "
           "with the tolerations and affinity of its custom resource and not with its own. The "
           "rule packs say which it makes. It is an error when they fit no node, and a warning "
           "when they miss nodes that have their hardware or that the resource names, or need more "
           "nodes than they fit. The "
           "pods of an operator that no pack knows are listed as not checked.",
    .bad = "kind: ClusterPolicy\nspec: {}\n# the GPU nodes have the taint dedicated=gpu:NoSchedule",
    .good = "kind: ClusterPolicy\nspec:\n  daemonsets:\n"
            "    tolerations: [{key: dedicated, operator: Exists}]",
    .on_environment = visit,
};
