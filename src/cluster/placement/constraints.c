/* Reads node selectors, required affinity, tolerations and requests from a pod spec. */
#include "cluster/placement/constraints.h"

#include "base/core/buf.h"
#include "base/core/effort.h"
#include "kube/names.h"
#include "kube/placeholder.h"
#include "kube/quantity.h"

enum { VALUES_SHOWN = 4, USUAL_TOLERATIONS = 32 };

static const char *const operator_names[] = {"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"};

static bool parse_integer(Str text, int64_t *out)
{
    return str_to_i64(str_starts(text, S("+")) ? str_drop(text, 1) : text, out);
}

static bool is_well_formed(Requirement *r)
{
    if (r->on_name)
        return r->op <= REQUIRE_NOT_IN && r->values.len == 1;
    VEC_EACH (value, &r->values) {
        if (!format_holds(FORMAT_LABEL_VALUE, *value))
            return false;
    }
    switch (r->op) {
    case REQUIRE_IN:
    case REQUIRE_NOT_IN:
        return r->values.len > 0;
    case REQUIRE_GREATER:
    case REQUIRE_LESS:
        return r->values.len == 1 && parse_integer(r->values.items[0], &r->bound);
    default:
        return r->values.len == 0;
    }
}

static Requirement read_expression(Arena *a, const Node *n, const Facts *facts, bool on_name)
{
    const Node *key = node_get(n, "key"), *values = node_get(n, "values");
    Requirement r = {
        .at = (key ? key : n)->span,
        .key = node_text(key),
        .key_id = facts_label_id(facts, node_text(key)),
        .op = REQUIRE_IMPOSSIBLE,
        .on_name = on_name,
    };
    for (size_t i = 0; i < COUNT(operator_names); i++)
        if (str_is(node_text_at(n, "operator"), operator_names[i]))
            r.op = (RequirementOperator)i;
    NODE_EACH_ITEM (value, values)
        VEC_PUSH(a, &r.values, node_text(value));
    if (!is_well_formed(&r))
        r.op = REQUIRE_IMPOSSIBLE;
    return r;
}

/* A requirement with a placeholder may turn out to be anything, so it rules out no node. */
static void add_if_known(Arena *a, Requirements *all, Requirement r)
{
    VEC_EACH (value, &r.values)
        if (placeholder_is_marked(*value))
            return;
    if (!placeholder_is_marked(r.key))
        VEC_PUSH(a, all, r);
}

static void read_affinity(Arena *a, Constraints *c, const Node *spec, const Facts *facts)
{
    const Node *terms = node_at(spec, "affinity.nodeAffinity."
                                      "requiredDuringSchedulingIgnoredDuringExecution."
                                      "nodeSelectorTerms");
    NODE_EACH_ITEM (term, terms) {
        const Node *expressions = node_get(term, "matchExpressions");
        const Node *fields = node_get(term, "matchFields");
        Requirements all = {0};
        NODE_EACH_ITEM (expression, expressions)
            add_if_known(a, &all, read_expression(a, expression, facts, false));
        NODE_EACH_ITEM (field, fields)
            add_if_known(a, &all, read_expression(a, field, facts, true));
        if (!node_count(expressions) && !node_count(fields))
            VEC_PUSH(a, &all, (Requirement){.at = term->span, .op = REQUIRE_IMPOSSIBLE});
        VEC_PUSH(a, &c->terms, all);
    }
}

static void read_selector(Arena *a, Constraints *c, const Node *spec, const Facts *facts)
{
    const Node *selector = node_get(spec, "nodeSelector");
    NODE_EACH_PAIR (pair, selector) {
        Str key = node_text(&pair->key);
        Requirement r = {.at = pair->key.span, .key = key, .key_id = facts_label_id(facts, key)};
        VEC_PUSH(a, &r.values, node_text(&pair->value));
        add_if_known(a, &c->selector, r);
    }
}

void constraints_merge(Arena *a, Constraints *c, const Node *map, const Facts *facts)
{
    const Node *tolerations = node_get(map, "tolerations");
    read_selector(a, c, map, facts);
    NODE_EACH_ITEM (t, tolerations)
        VEC_PUSH(a, &c->tolerations,
                 (Toleration){node_text_at(t, "key"), node_text_at(t, "value"),
                              node_text_at(t, "effect"),
                              str_is(node_text_at(t, "operator"), "Exists")});
}

/* The tolerations that Kubernetes adds to every pod, and to those of a DaemonSet. */
static bool is_tolerated_by_default(const Constraints *c, const Taint *taint)
{
    Str name = taint->key;
    if (!str_take_prefix(&name, S("node.kubernetes.io/")))
        return false;
    if (str_is(taint->effect, "NoExecute"))
        return STR_IN(name, "not-ready", "unreachable");
    return c->daemon && str_is(taint->effect, "NoSchedule") &&
           (STR_IN(name, "disk-pressure", "memory-pressure", "pid-pressure", "unschedulable") ||
            (c->host_network && str_is(name, "network-unavailable")));
}

static bool read_amount(const Node *n, int64_t *thousandths)
{
    Quantity quantity;
    if (!node_quantity(n, &quantity))
        return false;
    *thousandths = quantity_milli(quantity);
    return true;
}

/* What runs at once is added up; an init container that ends counts only on top of that sum. */
typedef struct {
    ResourceRequest request;
    int64_t running;
} Tally;

static void add_amount(Arena *a, Map *tallies, const Pair *pair, bool keeps_running)
{
    int64_t amount;
    if (!read_amount(&pair->value, &amount) || amount <= 0)
        return;
    MapEntry *entry = map_entry(a, tallies, node_text(&pair->key));
    if (!entry->value) {
        Tally first = {.request = {.at = pair->key.span, .name = entry->key}};
        entry->value = arena_copy(a, &first, sizeof first);
    }
    Tally *tally = entry->value;
    int64_t total = tally->running + MIN(amount, INT64_MAX - tally->running);
    tally->request.amount = MAX(tally->request.amount, total);
    if (keeps_running)
        tally->running = total;
}

static void read_requests(Arena *a, Constraints *c, const Pod *pod)
{
    Scratch scratch;
    Arena *work = scratch_open(&scratch);
    Map totals = {0};
    VEC_EACH (container, &pod->containers) {
        const Node *requests = node_at(container->node, "resources.requests");
        const Node *limits = node_at(container->node, "resources.limits");
        bool keeps_running = container->role != CONTAINER_INIT ||
                             str_is(node_text_at(container->node, "restartPolicy"), "Always");
        Map requested = {0};
        NODE_EACH_PAIR (pair, requests) {
            map_add(work, &requested, node_text(&pair->key));
            add_amount(work, &totals, pair, keeps_running);
        }
        /* A limit without a request is the request too. */
        NODE_EACH_PAIR (pair, limits) {
            if (!map_has(&requested, node_text(&pair->key)))
                add_amount(work, &totals, pair, keeps_running);
        }
    }
    MAP_EACH (entry, &totals)
        VEC_PUSH(a, &c->requests, ((Tally *)entry->value)->request);
    scratch_close(&scratch);
}

Constraints *constraints_read(Arena *a, const Pod *pod, const Facts *facts)
{
    Constraints *c = NEW(a, Constraints);
    const Node *node_name = node_get(pod->spec, "nodeName");
    c->daemon = str_is(pod->owner->kind, "DaemonSet");
    bool is_named = node_text(node_name).len && !placeholder_is_marked(node_text(node_name));
    c->node_name = is_named ? node_name : NULL;

    constraints_merge(a, c, pod->spec, facts);
    read_affinity(a, c, pod->spec, facts);
    c->host_network = node_is_true(node_get(pod->spec, "hostNetwork"));
    read_requests(a, c, pod);
    return c;
}

bool constraints_tolerate(const Constraints *constraints, const Taint *taint)
{
    VEC_EACH (t, &constraints->tolerations) {
        /* A long list only: a large cluster has many pairs of a pod and a node. */
        if (t - constraints->tolerations.items > USUAL_TOLERATIONS)
            effort_spend(1, "holding tolerations against taints");
        if ((!t->key.len || str_eq(t->key, taint->key)) &&
            (!t->effect.len || str_eq(t->effect, taint->effect)) &&
            (t->any_value || str_eq(t->value, taint->value)))
            return true;
    }
    return is_tolerated_by_default(constraints, taint);
}

bool requirement_accepts(const Requirement *requirement, Str value)
{
    int64_t number;
    switch (requirement->op) {
    case REQUIRE_IN:
        return strvec_has(&requirement->values, value);
    case REQUIRE_NOT_IN:
        return !strvec_has(&requirement->values, value);
    case REQUIRE_EXISTS:
        return true;
    case REQUIRE_GREATER:
        return parse_integer(value, &number) && number > requirement->bound;
    case REQUIRE_LESS:
        return parse_integer(value, &number) && number < requirement->bound;
    default:
        return false;
    }
}

static bool holds_without_label(const Requirement *requirement)
{
    return requirement->op == REQUIRE_NOT_IN || requirement->op == REQUIRE_DOES_NOT_EXIST;
}

void requirement_holds_each(Arena *a, const Requirement *requirement, const Facts *facts,
                            bool *holds)
{
    for (size_t i = 0; i < facts->nodes.len; i++)
        holds[i] = requirement->on_name
                       ? requirement_accepts(requirement, facts->nodes.items[i]->name)
                       : holds_without_label(requirement);
    if (requirement->on_name || requirement->key_id == FACTS_NO_LABEL)
        return;
    const LabelColumn *column = facts_labels(facts)->items[requirement->key_id];
    ArenaMark mark = arena_mark(a);
    bool *accepted = NEW_ARRAY(a, bool, column->values.len);
    for (size_t i = 0; i < column->values.len; i++)
        accepted[i] = requirement_accepts(requirement, column->values.items[i].key);
    VEC_EACH (use, &column->uses)
        holds[use->node] = accepted[use->value];
    arena_rewind(a, mark);
}

bool requirement_holds(const Requirement *requirement, const ClusterNode *node)
{
    if (requirement->on_name)
        return requirement_accepts(requirement, node->name);
    const NodeLabel *label = cluster_node_label(node, requirement->key_id);
    return label ? requirement_accepts(requirement, label->value)
                 : holds_without_label(requirement);
}

bool requirement_wants_label(const Requirement *requirement)
{
    return !requirement->on_name && requirement->op != REQUIRE_NOT_IN &&
           requirement->op != REQUIRE_DOES_NOT_EXIST && requirement->op != REQUIRE_IMPOSSIBLE;
}

Str requirement_text(Arena *a, const Requirement *requirement)
{
    static const char *const signs[] = {"=", "!=", "", "", ">", "<"};
    const StrVec *values = &requirement->values;
    Buf text = {.arena = a};
    buf_add_cstr(&text, requirement->op == REQUIRE_DOES_NOT_EXIST ? "!" : "");
    buf_add(&text, requirement->key);
    if (requirement->op == REQUIRE_IMPOSSIBLE || !values->len)
        return buf_str(&text);
    if (values->len == 1) {
        buf_printf(&text, "%s%.*s", signs[requirement->op], STR_ARG(values->items[0]));
        return buf_str(&text);
    }
    Str shown = str_join(a, values->items, MIN(values->len, VALUES_SHOWN), S(", "));
    buf_printf(&text, " %s (%.*s%s)", requirement->op == REQUIRE_IN ? "in" : "notin",
               STR_ARG(shown), values->len > VALUES_SHOWN ? ", ..." : "");
    return buf_str(&text);
}

bool resource_is_extended(Str name)
{
    return str_contains(name, S("/")) && !str_contains(name, S("kubernetes.io/"));
}

bool resource_allocatable(const ClusterNode *node, Str name, int64_t *amount)
{
    const NodeResource *listed = cluster_node_resource(node, name);
    *amount = listed ? listed->amount : 0;
    if (listed)
        return true;
    /* A kubelet lists every extended resource that it has; a declared pool may list none. */
    return node->allocatable.len &&
           (resource_is_extended(name) || str_starts(name, S("hugepages-")));
}
