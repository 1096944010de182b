/* Answers `lookup`, and tells from lineage what rests on its answers. */
#include "helm/chart/lookup.h"

#include "base/core/encoding.h"
#include "diag/unknowns.h"
#include "kube/redacted.h"

enum { MOST_VALUES_FOLLOWED = 2000 };

typedef struct {
    Call *call;
    Lookups *lookups;
    LiveQuery query;
    Str group;
    Objects found;
} Question;

/* The masking knows a Secret's data by this lineage, whatever a template makes of it. */
static const Lineage *secret_mark(void)
{
    static const Function secret = {.name = "lookup", .traits = TRAIT_GIVES_SECRET};
    static const Expr nowhere;
    static const Lineage mark = {.kind = LINEAGE_CALL,
                                 .as.call = {.expr = &nowhere, .function = &secret}};
    return &mark;
}

/* As Go decodes an object of unknown type: unlike in a values file, a whole number is an int64. */
static Value value_of(Call *call, const Node *node)
{
    Arena *a = call->arena;
    int64_t whole;
    double real;
    call_spend(call, 1);
    if (node_is_map(node)) {
        ValueMap *map = value_map_new(a, node_count(node));
        NODE_EACH_PAIR (pair, node)
            value_map_put(a, map, node_text(&pair->key), value_of(call, &pair->value));
        return value_map(&go_map, map);
    }
    if (node_is_list(node)) {
        ListBuilder list = {0};
        NODE_EACH_ITEM (item, node)
            list_push(a, &list, value_of(call, item));
        return list_finish(&go_list, &list);
    }
    if (node_int(node, &whole))
        return value_int64(whole);
    if (node_float(node, &real))
        return value_float(real);
    if (node->kind == NODE_BOOL)
        return value_bool(node_is_true(node));
    return node_is_null(node) ? value_nil() : value_string(node_text(node));
}

static void add_note(Question *q, const LookupNote **list, LookupNote note)
{
    note.next = *list;
    *list = arena_copy(q->call->arena, &note, sizeof note);
}

static void note_guess(Question *q, Str why)
{
    add_note(q, &q->lookups->guesses, (LookupNote){q->query.kind, why});
    q->lookups->guess_count++;
}

static void mark_entries(const Question *q, const Value *map)
{
    Arena *a = q->call->arena;
    for (size_t i = 0; map && map->kind == VALUE_MAP && i < map->as.map->len; i++) {
        Value *entry = &map->as.map->entries[i].value;
        if (q->lookups->source->withholds_secrets)
            *entry = value_string(base64_encode(a, S(KUBE_REDACTED)));
        entry->lineage = secret_mark();
    }
}

static Value object_value(Question *q, const Object *object)
{
    Value value = value_of(q->call, object->root);
    if (!object_is(object, "", "Secret"))
        return value;
    /* kubectl copies all of a Secret into an annotation. */
    const Value *metadata = value_map_get(value.as.map, S("metadata"));
    if (metadata && metadata->kind == VALUE_MAP)
        mark_entries(q, value_map_get(metadata->as.map, S("annotations")));
    mark_entries(q, value_map_get(value.as.map, S("data")));
    mark_entries(q, value_map_get(value.as.map, S("stringData")));
    add_note(q, &q->lookups->secrets, (LookupNote){.secret = object});
    return value;
}

/* Without a namespace, Helm lists a kind in all of them, but finds no name in any. */
static bool is_asked_for(const Question *q, const Object *object)
{
    bool is_list = !q->query.name.len;
    bool in_namespace = !object->namespace.len || str_eq(object->namespace, q->query.namespace);
    return is_list ? in_namespace || !q->query.namespace.len
                   : in_namespace && str_eq(object->name, q->query.name);
}

static void add_matches(Question *q, const Objects *objects)
{
    call_spend(q->call, objects->len);
    VEC_EACH (object, objects) {
        bool is_of_kind =
            str_eq((*object)->kind, q->query.kind) && str_eq((*object)->group, q->group);
        if (is_of_kind && is_asked_for(q, *object))
            VEC_PUSH(q->call->arena, &q->found, *object);
    }
}

static const Objects *fresh_crds(const Lookups *lookups, size_t unit)
{
    static const Objects none;
    bool is_installed = lookups->source->crds && lookups->enabled[unit] && !lookups->is_upgrade;
    return is_installed ? &lookups->source->crds[unit] : &none;
}

static bool is_known_unserved(const Question *q)
{
    const Node *discovery = facts_discovery(q->lookups->source->facts);
    if (!discovery || node_find(discovery, q->query.api_version))
        return false;
    for (size_t unit = 0; unit < q->lookups->unit_count; unit++)
        VEC_EACH (crd, fresh_crds(q->lookups, unit))
            if (str_eq(node_text_at((*crd)->root, "spec.group"), q->group))
                return false;
    return true;
}

static void ask_facts(Question *q, Str why_not_live)
{
    const Facts *facts = q->lookups->source->facts;
    KubeApi api;
    bool is_cluster_wide =
        kube_api_find(q->query.api_version, q->query.kind, &api) && !api.namespaced;
    Str namespace = is_cluster_wide ? S("") : q->query.namespace;
    add_matches(q, facts_objects(facts, q->group, q->query.kind));
    if (q->found.len || str_is(q->query.kind, "Pod"))
        note_guess(q, str_or(why_not_live, facts->given ? S(WHY_NOT_LIVE) : S(WHY_NO_CLUSTER)));
    else if (!facts_list_complete(facts, q->query.kind, namespace))
        note_guess(q, str_or(why_not_live,
                             facts_why_unknown(q->call->arena, facts, q->query.kind, namespace)));
}

static void ask(Question *q)
{
    const Lookups *lookups = q->lookups;
    for (size_t unit = 0; unit < lookups->unit_count; unit++)
        add_matches(q, fresh_crds(lookups, unit));
    Objects fresh = q->found;
    q->found = (Objects){0};
    const LiveAnswer *answer =
        lookups->source->live ? live_read(lookups->source->live, q->query) : NULL;
    if (answer && answer->is_known)
        add_matches(q, &answer->objects);
    else if (!fresh.len || !q->query.name.len)
        ask_facts(q, answer ? answer->why : S(""));
    VEC_APPEND(q->call->arena, &q->found, &fresh);
}

static Value list_value(Question *q)
{
    Arena *a = q->call->arena;
    ListBuilder items = {0};
    VEC_EACH (object, &q->found)
        list_push(a, &items, object_value(q, *object));
    ValueMap *list = value_map_new(a, 4);
    value_map_put(a, list, S("apiVersion"), value_string(q->query.api_version));
    value_map_put(a, list, S("kind"), value_string(str_concat(a, q->query.kind, S("List"))));
    value_map_put(a, list, S("metadata"), value_map(&go_map, value_map_new(a, 0)));
    value_map_put(a, list, S("items"), list_finish(&go_list, &items));
    return value_map(&go_map, list);
}

Value lookup_run(Call *call)
{
    const Value *args = call->args;
    Value nothing = value_map(&go_map, value_map_new(call->arena, 0));
    Question q = {call, call->host,
                  (LiveQuery){value_str(args[0]), value_str(args[1]), value_str(args[2]),
                              value_str(args[3])}};
    if (!q.lookups || !q.lookups->source)
        return nothing;
    Str version;
    if (!str_cut(q.query.api_version, '/', &q.group, &version))
        q.group = S("");
    if (is_known_unserved(&q))
        return call_fail(call, "the cluster does not serve `%.*s`", STR_ARG(q.query.api_version));

    size_t earlier_guesses = q.lookups->guess_count;
    ask(&q);
    bool is_guess = q.lookups->guess_count > earlier_guesses;
    if (q.query.name.len)
        return q.found.len ? object_value(&q, q.found.items[0]) : nothing;
    return is_guess && !q.found.len ? nothing : list_value(&q);
}

typedef struct {
    size_t values_left;
    bool suspects_helpers; /* what an `include` gives, even nothing, may rest on a `lookup` in it */
} Following;

static bool is_fed(Following *f, const Lineage *from);

static bool is_call_fed(Following *f, const Lineage *call)
{
    const Output *output = call->as.call.output;
    if (function_has(call->as.call.function, TRAIT_LOOKS_UP | TRAIT_GIVES_SECRET))
        return true;
    if (output && f->suspects_helpers)
        return true;
    for (size_t i = 0; output && i < output->segment_count; i++)
        if (is_fed(f, output->segments[i].value.lineage))
            return true;
    for (size_t i = 0; !output && i < call->as.call.count; i++)
        if (is_fed(f, call->as.call.args[i].lineage))
            return true;
    return false;
}

static bool is_fed(Following *f, const Lineage *from)
{
    if (!from || from->kind == LINEAGE_LITERAL || !f->values_left)
        return false;
    f->values_left--;
    return from->kind == LINEAGE_CALL ? is_call_fed(f, from) : is_fed(f, from->as.step.parent);
}

bool lookup_feeds(Value value)
{
    return is_fed(&(Following){MOST_VALUES_FOLLOWED}, value.lineage);
}

/* Lineage does not show the assignment that was skipped: `{{ if $old }}{{ $password = ... }}`. */
static bool reads_variable(Span action)
{
    Str text = span_text(action);
    for (size_t i = 0; i + 1 < text.len; i++)
        if (text.ptr[i] == '$' && char_is_alpha(text.ptr[i + 1]))
            return true;
    return false;
}

/* A refusal is the chart's own decision, so every condition on the way to it counts. */
static bool may_avert_refusal(const TemplateError *error)
{
    Following f = {MOST_VALUES_FOLLOWED, .suspects_helpers = true};
    for (const Trail *step = error->trail; step; step = step->outer) {
        if (step->kind == TRAIL_BRANCH && is_fed(&f, step->value.lineage))
            return true;
        if (step->span.source && reads_variable(step->span))
            return true;
    }
    bool is_required = error->arg_count == 2;
    return is_required && (is_fed(&f, error->args[1].lineage) ||
                           reads_variable(source_line_at(error->span.source, error->span.start)));
}

bool lookup_may_avert(const TemplateError *error)
{
    if (!error->follows_guess)
        return false;
    if (error->kind == TEMPLATE_ERROR_REFUSED)
        return may_avert_refusal(error);
    for (size_t i = 0; i < error->arg_count; i++)
        if (lookup_feeds(error->args[i]))
            return true;
    return lookup_feeds(error->value);
}
