/* Tries a pod's constraints on nodes, and groups the nodes by what stands in the way. */
#include "cluster/placement/placement.h"

#include "base/core/buf.h"

enum { REQUIREMENTS_SHOWN = 3 };

static uint64_t fold(uint64_t signature, size_t position)
{
    return signature * 1099511628211U + position + 1;
}

/* The position of the first requirement that fails, or the length. */
static size_t first_unmet(const Requirements *term, const ClusterNode *node)
{
    size_t i = 0;
    while (i < term->len && requirement_holds(&term->items[i], node))
        i++;
    return i;
}

static bool labels_fit(const Constraints *constraints, const ClusterNode *node)
{
    bool any_term = !constraints->terms.len;
    VEC_EACH (term, &constraints->terms)
        any_term = any_term || first_unmet(term, node) == term->len;
    return any_term && first_unmet(&constraints->selector, node) == constraints->selector.len;
}

/* How one node's labels fare, as the requirements are tried on all nodes in turn. */
typedef struct {
    uint64_t selector, terms; /* signatures of what failed */
    bool term_failed, any_term;
} Tally;

static void tally_labels(Arena *a, const Constraints *constraints, const Facts *facts,
                         Tally *tallies)
{
    size_t count = facts->nodes.len;
    bool *holds = NEW_ARRAY(a, bool, count);
    for (size_t i = 0; i < constraints->selector.len; i++) {
        requirement_holds_each(a, &constraints->selector.items[i], facts, holds);
        for (size_t n = 0; n < count; n++)
            tallies[n].selector = holds[n] ? tallies[n].selector : fold(tallies[n].selector, i);
    }
    VEC_EACH (term, &constraints->terms) {
        for (size_t i = 0; i < term->len; i++) {
            requirement_holds_each(a, &term->items[i], facts, holds);
            for (size_t n = 0; n < count; n++) {
                if (!holds[n] && !tallies[n].term_failed) {
                    tallies[n].terms = fold(tallies[n].terms, i);
                    tallies[n].term_failed = true;
                }
            }
        }
        for (size_t n = 0; n < count; n++) {
            tallies[n].any_term = tallies[n].any_term || !tallies[n].term_failed;
            tallies[n].term_failed = false;
        }
    }
}

static uint64_t unmet_signature(const Tally *tally)
{
    /* The terms' share is scrambled, so that it cannot pass for failures of the selector. */
    return tally->selector + (tally->any_term ? 0 : tally->terms * 0x9e3779b97f4a7c15U);
}

static const Taint *blocking_taint(const Constraints *constraints, const ClusterNode *node)
{
    /* A pod that names its node skips the scheduler, and only eviction keeps it off. */
    bool scheduled = constraints->daemon || !constraints->node_name;
    VEC_EACH (taint, &node->taints) {
        bool blocks = str_is((*taint)->effect, "NoExecute") ||
                      (scheduled && str_is((*taint)->effect, "NoSchedule"));
        if (blocks && !constraints_tolerate(constraints, *taint))
            return *taint;
    }
    return NULL;
}

const ResourceRequest *placement_oversized(const Constraints *constraints, const ClusterNode *node)
{
    VEC_EACH (request, &constraints->requests) {
        int64_t available;
        if (resource_allocatable(node, request->name, &available) && request->amount > available)
            return request;
    }
    return NULL;
}

static Obstacles obstacles_with(const Constraints *constraints, const ClusterNode *node,
                                uint64_t unmet)
{
    static const Taint cordon = {.key = STR_INIT("node.kubernetes.io/unschedulable"),
                                 .effect = STR_INIT("NoSchedule")};
    const Node *name = constraints->node_name;
    if (name && !str_eq(node_text(name), node->name))
        return (Obstacles){.other_name = true};
    return (Obstacles){
        .taint = blocking_taint(constraints, node),
        .request = constraints->daemon ? NULL : placement_oversized(constraints, node),
        .unmet = unmet,
        .cordoned = node->unschedulable && !name && !constraints_tolerate(constraints, &cordon),
    };
}

Obstacles placement_obstacles(const Constraints *constraints, const ClusterNode *node)
{
    return obstacles_with(constraints, node, !labels_fit(constraints, node));
}

bool obstacles_only_labels(const Obstacles *obstacles)
{
    return !obstacles->taint && !obstacles->request && !obstacles->other_name &&
           !obstacles->cordoned;
}

bool obstacles_none(const Obstacles *obstacles)
{
    return !obstacles->unmet && obstacles_only_labels(obstacles);
}

static NodeGroup *group_for(Arena *a, Map *groups, const Obstacles *o)
{
    uint64_t words[] = {(uintptr_t)o->taint, (uintptr_t)o->request, o->unmet,
                        (uint64_t)o->other_name << 1 | o->cordoned};
    Str key = {(const char *)words, sizeof words};
    NodeGroup *group = map_get(groups, key);
    if (!group) {
        group = NEW(a, NodeGroup);
        group->obstacles = *o;
        map_put(a, groups, str_copy(a, key), group);
    }
    return group;
}

static int compare_groups(const void *left, const void *right)
{
    const NodeGroup *a = left, *b = right;
    int near_a = obstacles_only_labels(&a->obstacles),
        near_b = obstacles_only_labels(&b->obstacles);
    if (near_a != near_b)
        return near_b - near_a;
    if (a->nodes.len != b->nodes.len)
        return a->nodes.len < b->nodes.len ? 1 : -1;
    return str_cmp(a->nodes.items[0]->name, b->nodes.items[0]->name);
}

NodeFit placement_fit(Arena *a, const Constraints *constraints, const Facts *facts)
{
    NodeFit fit = {0};
    Map groups = {0};
    Scratch scratch;
    Arena *temporary = scratch_open(&scratch);
    Tally *tallies = NEW_ARRAY(temporary, Tally, facts->nodes.len);
    tally_labels(temporary, constraints, facts, tallies);
    for (size_t n = 0; n < facts->nodes.len; n++) {
        const ClusterNode *node = facts->nodes.items[n];
        Obstacles obstacles = obstacles_with(constraints, node, unmet_signature(&tallies[n]));
        ClusterNodes *nodes =
            obstacles_none(&obstacles) ? &fit.nodes : &group_for(a, &groups, &obstacles)->nodes;
        VEC_PUSH(a, nodes, node);
    }
    scratch_close(&scratch);
    MAP_EACH (entry, &groups)
        VEC_PUSH(a, &fit.groups, *(NodeGroup *)entry->value);
    sort_items(fit.groups.items, fit.groups.len, sizeof(NodeGroup), compare_groups);
    return fit;
}

Unmet placement_unmet(Arena *a, const Constraints *constraints, const ClusterNode *node)
{
    Unmet unmet = {0};
    VEC_EACH (requirement, &constraints->selector) {
        if (!requirement_holds(requirement, node))
            VEC_PUSH(a, &unmet.all_of, requirement);
    }
    VEC_EACH (term, &constraints->terms) {
        size_t failed = first_unmet(term, node);
        if (failed == term->len) {
            unmet.one_of.len = 0;
            break;
        }
        VEC_PUSH(a, &unmet.one_of, &term->items[failed]);
    }
    return unmet;
}

Str requirements_text(Arena *a, const RequirementList *list, const char *conjunction)
{
    Buf text = {.arena = a};
    size_t shown = list->len <= REQUIREMENTS_SHOWN + 2 ? list->len : REQUIREMENTS_SHOWN;
    for (size_t i = 0; i < shown; i++) {
        const Requirement *requirement = list->items[i];
        if (i)
            buf_printf(&text, i + 1 == list->len ? " %s " : ", ", conjunction);
        if (requirement->op != REQUIRE_IMPOSSIBLE)
            buf_printf(&text, "`%.*s`", STR_ARG(requirement_text(a, requirement)));
        else if (requirement->key.len)
            buf_printf(&text, "a malformed test of `%.*s`", STR_ARG(requirement->key));
        else
            buf_add_cstr(&text, "an empty affinity term");
    }
    if (shown < list->len)
        buf_printf(&text, " %s %zu more", conjunction, list->len - shown);
    return buf_str(&text);
}

Str placement_reason(Arena *a, const Constraints *constraints, const NodeGroup *group)
{
    const Obstacles *o = &group->obstacles;
    if (o->other_name)
        return str_format(a, "`nodeName` is `%.*s`", STR_ARG(node_text(constraints->node_name)));

    StrVec reasons = {0};
    Unmet unmet = placement_unmet(a, constraints, group->nodes.items[0]);
    Str all = requirements_text(a, &unmet.all_of, "and"),
        one = requirements_text(a, &unmet.one_of, "or");
    const char *joint = !all.len || !one.len ? "" : unmet.one_of.len == 1 ? " and " : ", and ";
    if (all.len || one.len)
        VEC_PUSH(a, &reasons, str_format(a, "needs %.*s%s%.*s", STR_ARG(all), joint, STR_ARG(one)));
    if (o->cordoned)
        VEC_PUSH(a, &reasons, S("cordoned"));
    if (o->taint)
        VEC_PUSH(
            a, &reasons,
            str_format(a, "the taint `%.*s` is not tolerated", STR_ARG(taint_text(a, o->taint))));
    if (o->request)
        VEC_PUSH(a, &reasons, str_format(a, "not enough `%.*s`", STR_ARG(o->request->name)));
    return str_join(a, reasons.items, reasons.len, S("; "));
}
