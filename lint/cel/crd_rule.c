/* The x-kubernetes-validations of a CRD. Most rules are evaluated on every
 * branch. Those that compare with `oldSelf` are about one upgrade, so they see the given values. */
#include "base/core/buf.h"
#include "base/core/effort.h"
#include "cluster/facts/facts.h"
#include "kube/cel/view.h"
#include "kube/crd.h"
#include "lint/cel/expressions.h"
#include "lint/cluster/admission.h"
#include "lint/install/existing.h"
#include "lint/schema/ratchet.h"
#include "lint/schema/walk.h"

typedef struct {
    Lint *lint;
    Arena *scratch;
    const Object *object, *crd;
    const Object *old;
    Str why_old_unknown;         /* it may be an update, of an object that we do not have */
    bool transitions;            /* which of the two passes this is */
    Truth wrong_shape;           /* see has_wrong_shape */
    CelValue masked, masked_old; /* for messages; null until one needs them */
} Pass;

/* A value, and the way to it. */
typedef struct Spot {
    const struct Spot *parent;
    Str key;                 /* in its map */
    size_t index, old_index; /* in its list */
    const Node *schema;
    CelValue self;
    const CelValue *old; /* NULL unless the old object has a value that corresponds */
} Spot;

/* Of the metadata, a rule sees only the name. */
static void narrow_metadata(Arena *a, CelValue root)
{
    const CelMap *all = view_child(a, root, "metadata");
    const CelEntry *name = cel_map_field(all, S("name")),
                   *prefix = cel_map_field(all, S("generateName"));
    CelMap *seen = NEW(a, CelMap);
    cel_map_set(a, seen, S("name"), name ? name->value : cel_unknown(S("a generated name")));
    if (prefix)
        cel_map_set(a, seen, S("generateName"), prefix->value);
    cel_map_set(a, (CelMap *)root.map, S("metadata"), cel_map(seen));
}

/* The part of the cluster's object that an update may keep. A value that the last revision set is
 * Helm's own, so it goes, or falls back to its default, once the chart leaves it out. */
static Node kept_of(Arena *a, const Node *live, const Node *before)
{
    if (!node_is_map(live) || !node_is_map(before))
        return *live;
    effort_spend((uint64_t)live->len * before->len / 8, "preparing an object for CEL");
    Pair *pairs = NEW_ARRAY(a, Pair, live->len);
    Node kept = *live;
    kept.pairs = pairs;
    kept.len = 0;
    NODE_EACH_PAIR (pair, live) {
        const Node *written = node_find(before, node_text(&pair->key));
        if (node_is_null(written) || node_is_map(written))
            pairs[kept.len++] = (Pair){pair->key, kept_of(a, &pair->value, written)};
    }
    return kept;
}

static CelValue view_of(const Pass *pass, bool is_old, bool (*hides)(Arena *, const Node *))
{
    View view = {pass->scratch, hides, .is_written = !is_old, .is_typed = true};
    const Node *schema = crd_schema(pass->crd, pass->object->version).json;
    const Node *live = pass->old ? pass->old->root : NULL;
    const Object *before = live && !is_old ? existing_in_manifest(pass->lint, pass->object) : NULL;
    Node kept;
    if (before) {
        kept = kept_of(pass->scratch, live, before->root);
        live = &kept;
    }
    CelValue root = is_old
                        ? view_custom(&view, live, schema)
                        : view_resource(&view, pass->object->root, schema,
                                        crd_drops_status(pass->crd, pass->object->version), live);
    narrow_metadata(pass->scratch, root);
    return root;
}

static CelValue follow(const Spot *spot, CelValue root, bool is_old)
{
    if (!spot->parent)
        return root;
    CelValue parent = follow(spot->parent, root, is_old);
    if (parent.kind == CEL_LIST)
        return parent.list->items[is_old ? spot->old_index : spot->index];
    const CelEntry *entry = parent.kind == CEL_MAP ? cel_map_field(parent.map, spot->key) : NULL;
    return entry ? entry->value : cel_null();
}

/* `scopes` has room for two. */
static const CelScope *scope_of(Arena *a, const Node *rule, CelValue self, const CelValue *old,
                                CelScope *scopes)
{
    CelValue old_self = old ? *old : cel_none();
    if (old && node_is_true(node_get(rule, "optionalOldSelf")))
        old_self = cel_some(a, *old);
    scopes[0] = (CelScope){NULL, S("oldSelf"), old_self};
    scopes[1] = (CelScope){&scopes[0], S("self"), self};
    return &scopes[1];
}

static Str complaint(Pass *pass, const Spot *spot, const Node *rule, CelValue result)
{
    CelScope scopes[2];
    if (!node_get(rule, "messageExpression"))
        return expression_complaint(pass->lint, rule, "rule", result, NULL);
    if (pass->masked.kind == CEL_NULL)
        pass->masked = view_of(pass, false, expression_hides_secrets);
    if (pass->old && pass->masked_old.kind == CEL_NULL)
        pass->masked_old = view_of(pass, true, expression_hides_text);
    CelValue old = spot->old ? follow(spot, pass->masked_old, true) : cel_null();
    return expression_complaint(pass->lint, rule, "rule", result,
                                scope_of(pass->scratch, rule, follow(spot, pass->masked, false),
                                         spot->old ? &old : NULL, scopes));
}

static Str name_of(const Pass *pass, const Spot *spot)
{
    Arena *a = pass->lint->arena;
    if (!spot->parent)
        return str_format(a, "the %.*s", STR_ARG(pass->object->kind));
    if (spot->parent->self.kind == CEL_LIST)
        return str_concat(a, S("an item of "), name_of(pass, spot->parent));
    return str_format(a, "`%.*s`", STR_ARG(str_excerpt(a, spot->key, 60)));
}

/* `.limits['cpu.max']`: the deepest part of that path that was written. */
static const Node *field_at(CelValue value, Str path)
{
    const Node *place = value.origin;
    while (path.len && value.kind == CEL_MAP) {
        Str name;
        if (str_take_prefix(&path, S("['"))) {
            name = str_slice(path, 0, str_find(path, S("']")));
            path = str_drop(path, name.len + 2);
        } else {
            path = str_drop(path, 1);
            name = str_slice(path, 0, MIN(str_find_char(path, '.'), str_find_char(path, '[')));
            path = str_drop(path, name.len);
        }
        const CelEntry *entry = cel_map_field(value.map, name);
        value = entry ? entry->value : cel_null();
        place = value.origin ? value.origin : place;
    }
    return place;
}

static const Node *place_of(const Spot *spot, const Node *rule, const CelResult *result)
{
    Str path = node_text_at(rule, "fieldPath");
    const Node *place = path.len ? field_at(spot->self, path) : result->place;
    for (; !place && spot; spot = spot->parent)
        place = spot->self.origin;
    return place;
}

/* An update may keep a value that breaks a rule. The item of a list that has no keys counts as
 * kept if the whole list is. */
static bool is_ratcheted(const Pass *pass, const Spot *spot)
{
    if (!pass->old || pass->lint->release->kube_minor < FIRST_WITH_RATCHETING)
        return false;
    while (!spot->old)
        spot = spot->parent;
    return !cel_is_false(cel_same(pass->scratch, spot->self, *spot->old));
}

/* A webhook of the kind's own operator usually fills in what is left out. */
static void allow_for_webhook(const Pass *pass, Diag *d, const CelResult *result)
{
    bool ends_on_a_value = result->read_count && result->place == result->reads[0];
    if (ends_on_a_value || !pass->lint->context->facts->given)
        return;
    Admission request = admission_of(pass->lint, pass->object);
    const Object *mutator = admission_find_mutator(pass->lint, &request);
    if (mutator) {
        d->severity = SEVERITY_WARNING;
        diag_note(d, "the webhook configuration %.*s may change the object first",
                  STR_ARG(mutator->name));
    }
}

static void report(Pass *pass, const Spot *spot, const Node *rule, const CelResult *result)
{
    Lint *lint = pass->lint;
    Str name = name_of(pass, spot), why = complaint(pass, spot, rule, result->value);
    Diag *d = lint_report(lint, expression_span(lint, place_of(spot, rule, result)),
                          "%.*s breaks a rule of its CRD: %.*s", STR_ARG(name), STR_ARG(why));
    expression_label_reads(d, result);
    expression_note_code(d, rule, "rule");
    if (pass->transitions) {
        diag_help(d,
                  "keep the value that the cluster has, or delete the object and install it anew");
    } else if (result->value.kind != CEL_ERROR && is_ratcheted(pass, spot)) {
        d->severity = SEVERITY_WARNING;
        diag_note(d, RATCHET_NOTE);
    } else {
        allow_for_webhook(pass, d, result);
    }
}

static void list_unchecked(const Pass *pass, const char *which, Str why)
{
    lint_unchecked(pass->lint,
                   str_format(pass->lint->arena, "%s of %.*s", which, STR_ARG(pass->crd->name)),
                   "%.*s", STR_ARG(why));
}

static bool is_due(const Pass *pass, const Spot *spot, const Node *rule)
{
    const CelProgram *program = expression_compile(pass->lint, node_get(rule, "rule"));
    if (!map_has(&program->names, S("oldSelf")))
        return !pass->transitions;
    if (pass->why_old_unknown.len && pass->transitions)
        list_unchecked(pass, "the rules on updates", pass->why_old_unknown);
    if (pass->why_old_unknown.len || pass->transitions != (pass->old != NULL))
        return false;
    return spot->old || node_is_true(node_get(rule, "optionalOldSelf"));
}

/* The server evaluates no rule on an object whose shape is wrong, and a rule would only repeat
 * that fault. The schema walk tells, in a run whose reports are thrown away. */
static bool has_wrong_shape(Pass *pass)
{
    if (pass->wrong_shape != TRUTH_UNKNOWN)
        return pass->wrong_shape == TRUTH_YES;
    Lint quiet = *pass->lint;
    quiet.diags = &(Diags){.arena = quiet.arena};
    walk_object(&quiet, pass->object);
    pass->wrong_shape = TRUTH_NO;
    VEC_EACH (d, &quiet.diags->list) {
        const Check *check = check_of((*d)->rule);
        bool blocks = check == &check_wrong_type || check == &check_missing_field ||
                      check == &check_invalid_enum;
        if (blocks || (*d)->is_stray_key)
            pass->wrong_shape = TRUTH_YES;
    }
    return pass->wrong_shape == TRUTH_YES;
}

static void evaluate_rules(Pass *pass, const Spot *spot)
{
    const Node *rules = node_get(spot->schema, "x-kubernetes-validations");
    NODE_EACH_ITEM (rule, rules) {
        if (!is_due(pass, spot, rule))
            continue;
        CelScope scopes[2];
        ArenaMark mark = arena_mark(pass->scratch);
        CelResult result =
            expression_evaluate(pass->lint, pass->scratch, node_get(rule, "rule"),
                                scope_of(pass->scratch, rule, spot->self, spot->old, scopes));
        if (cel_is_true(result.value))
            arena_rewind(pass->scratch, mark);
        else if (result.value.kind == CEL_UNKNOWN)
            list_unchecked(pass, "a CEL rule",
                           expression_why_unknown(pass->lint->arena, result.value));
        else if (!has_wrong_shape(pass))
            report(pass, spot, rule, &result);
    }
}

static void walk(Pass *pass, const Spot *spot);

static void walk_fields(Pass *pass, const Spot *spot)
{
    const Node *properties = node_get(spot->schema, "properties");
    const Node *others = node_get(spot->schema, "additionalProperties");
    bool has_old = spot->old && spot->old->kind == CEL_MAP;
    MAP_EACH (slot, &spot->self.map->entries) {
        const CelEntry *entry = slot->value,
                       *old = has_old ? cel_map_field(spot->old->map, slot->key) : NULL;
        const Node *schema = node_find(properties, slot->key);
        /* What the update leaves as the cluster has it is not ours to judge. */
        bool is_kept = entry->value.kind == CEL_UNKNOWN && !entry->value.origin;
        if (!is_kept)
            walk(pass,
                 &(Spot){spot, slot->key, .schema = schema ? schema : others, .self = entry->value,
                         .old = old && old->value.kind != CEL_NULL ? &old->value : NULL});
    }
}

/* The values of an item's keys, as one text. */
static Str identity_of(Arena *a, const Node *keys, CelValue item)
{
    Buf identity = {.arena = a};
    NODE_EACH_ITEM (key, keys) {
        const CelEntry *entry =
            item.kind == CEL_MAP ? cel_map_field(item.map, node_text(key)) : NULL;
        CelValue text = entry ? cel_to_string(a, entry->value) : cel_null();
        buf_add(&identity, text.kind == CEL_STRING ? text.text : S(""));
        buf_add_char(&identity, '\0');
    }
    return buf_str(&identity);
}

/* Only the items of a list with keys correspond to old ones. */
static void walk_items(Pass *pass, const Spot *spot)
{
    const CelList *list = spot->self.list;
    const CelList *old_list =
        list->merge_keys && spot->old && spot->old->kind == CEL_LIST ? spot->old->list : NULL;
    Map old_items = {0};
    for (size_t i = 0; old_list && i < old_list->len; i++)
        map_put(pass->scratch, &old_items,
                identity_of(pass->scratch, list->merge_keys, old_list->items[i]),
                &old_list->items[i]);
    for (size_t i = 0; i < list->len; i++) {
        Spot item = {spot, .index = i, .schema = node_get(spot->schema, "items"),
                     .self = list->items[i]};
        if (old_list)
            item.old = map_get(&old_items, identity_of(pass->scratch, list->merge_keys, item.self));
        if (old_list && item.old)
            item.old_index = (size_t)(item.old - old_list->items);
        walk(pass, &item);
    }
}

static void walk(Pass *pass, const Spot *spot)
{
    if (!node_is_map(spot->schema) || spot->self.kind == CEL_NULL)
        return;
    evaluate_rules(pass, spot);
    if (spot->self.kind == CEL_MAP)
        walk_fields(pass, spot);
    else if (spot->self.kind == CEL_LIST)
        walk_items(pass, spot);
}

static void find_old(Pass *pass)
{
    const Object *object = pass->object;
    if (object->hooks.len || object->live)
        return;
    Existing existing = existing_read(pass->lint, object);
    if (!existing.object) {
        if (existing.exists == TRUTH_UNKNOWN && pass->lint->release->is_upgrade)
            pass->why_old_unknown = existing.why;
    } else if (view_is_extract(existing.object)) {
        pass->why_old_unknown = existing.why;
    } else if (existing.object->version.len && !str_eq(existing.object->version, object->version)) {
        pass->why_old_unknown = S("the facts have the object at another version");
    } else {
        pass->old = existing.object;
    }
}

static void run(Pass *pass)
{
    Scratch scratch;
    uint64_t before = effort_spent();
    pass->scratch = scratch_open(&scratch);
    CelValue old = pass->old ? view_of(pass, true, NULL) : cel_null();
    walk(pass, &(Spot){.schema = crd_schema(pass->crd, pass->object->version).json,
                       .self = view_of(pass, false, NULL),
                       .old = pass->old ? &old : NULL});
    scratch_close(&scratch);
    effort_earn(MIN(effort_spent() - before, (uint64_t)EXPRESSION_EFFORT_PER_OBJECT));
}

/* Most objects meet no rule, and this spares them the rest. */
static bool meets_rules(const Node *node, const Node *schema)
{
    if (!node_is_map(schema))
        return false;
    if (node_get(schema, "x-kubernetes-validations"))
        return true;
    NODE_EACH_ITEM (item, node)
        if (meets_rules(item, node_get(schema, "items")))
            return true;
    const Node *properties = node_get(schema, "properties");
    effort_spend(node_count(node) * (node_count(properties) / 16), "looking for CEL rules");
    NODE_EACH_PAIR (pair, node) {
        const Node *field = node_find(properties, node_text(&pair->key));
        if (meets_rules(&pair->value, field ? field : node_get(schema, "additionalProperties")))
            return true;
    }
    return false;
}

/* False if there is nothing to evaluate. */
static bool prepare(Pass *pass)
{
    const Object *object = pass->object;
    bool is_installed = object->live && pass->lint->context->options->cluster.installed;
    if (is_installed || object_api(object, &(KubeApi){0}))
        return false;
    pass->crd = walk_find_crd(pass->lint, object);
    const Node *schema = crd_schema(pass->crd, object->version).json;
    /* A field that the upgrade leaves out may meet a rule too, with its default. */
    const Object *before = pass->transitions ? existing_in_manifest(pass->lint, object) : NULL;
    if (!meets_rules(object->root, schema) && !(before && meets_rules(before->root, schema)))
        return false;
    if (object->partial)
        list_unchecked(pass, "the CEL rules",
                       S("they judge a whole object, and this is a part of one"));
    else
        find_old(pass);
    return !object->partial;
}

static void check_values(Lint *lint, const Object *object)
{
    Pass pass = {lint, .object = object};
    if (prepare(&pass))
        run(&pass);
}

static void check_transitions(Lint *lint, const Object *object)
{
    Pass pass = {lint, .object = object, .transitions = true};
    bool may_be_update = lint->context->facts->given || lint->release->is_upgrade;
    if (may_be_update && prepare(&pass) && (pass.old || pass.why_old_unknown.len))
        run(&pass);
}

const Check check_crd_rule = {
    .id = "crd-rule",
    .severity = SEVERITY_ERROR,
    .summary = "a custom resource breaks a CEL rule of its CRD",
    .why = "The API server evaluates the `x-kubernetes-validations` of a CRD, after it has filled "
           "in the defaults, and refuses an object for which one is false or fails. A rule that "
           "compares with `oldSelf` is checked when the cluster's object is known. It is a "
           "warning if the cluster's object has the same value, which an update may keep, or if "
           "a mutating webhook may add what is missing.",
    .bad = "backendRefs:\n- name: web",
    .good = "backendRefs:\n- name: web\n  port: 80",
    .help = "change the object so that the rule holds",
    .on_object = check_values,
    .on_given_object = check_transitions,
};
