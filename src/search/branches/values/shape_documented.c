/* Shapes for which there is evidence: a well-known name, the chart's own examples, and the field of
 * Kubernetes under which the value is printed. */
#include "cluster/packs/outline.h"
#include "kube/apis.h"
#include "kube/crd.h"
#include "search/branches/values/convention.h"
#include "search/branches/values/examples.h"
#include "search/branches/values/maker.h"

static Schema schema_of_level(const Maker *m, const Landing *landing, const YamlLevel *level)
{
    const Subject *subject = m->shaper->subject;
    KubeApi api;
    Str group, version;
    if (level && !level->outer && str_is(level->key, "metadata"))
        return schema_of_metadata();
    if (level) {
        Schema outer = schema_of_level(m, landing, level->outer);
        return level->is_item ? schema_element(outer) : schema_child(outer, level->key);
    }
    bool is_builtin = kube_api_find(landing->api_version, landing->object_kind, &api);
    if (is_builtin && schema_is_known(api.schema))
        return api.schema;
    if (!is_builtin && str_cut(landing->api_version, '/', &group, &version)) {
        const Object *crd = crd_find(&subject->crds, group, landing->object_kind);
        return crd ? crd_schema(crd, version)
                   : outline_schema(m->a, subject->context->packs, landing->api_version,
                                    landing->object_kind);
    }
    if (kube_api_find_kind(landing->object_kind, subject->context->kube_minor, &api))
        return api.schema;
    return (Schema){0};
}

static bool lands_whole(const Slot *slot)
{
    return slot && slot->landing.level &&
           (slot->landing.kind == LANDING_VALUE || slot->landing.kind == LANDING_LINES);
}

/* Whether the template's text, where it prints the value, is in or just below `field`. */
static bool lands_near(const Slot *slot, Str field)
{
    if (!slot_has(slot, USE_DUMPED) || (!lands_whole(slot) && slot->landing.kind != LANDING_LINES))
        return false;
    int beyond = 0;
    for (const YamlLevel *level = slot->landing.previous; level && beyond < 3;
         level = level->outer) {
        if (str_eq(level->key, field))
            return true;
        beyond += (beyond || level == slot->landing.level) && !level->is_item;
    }
    return str_eq(yaml_level_key(slot->landing.level), field);
}

/* A custom resource may use a well-known name for something else. */
static bool contradicts_landing(const Maker *m, Value named, Str field)
{
    if (str_is(field, "rules"))
        return !m->slot || !str_ends(m->slot->landing.object_kind, S("Role"));
    if (!lands_whole(m->slot))
        return false;
    const Landing *landing = &m->slot->landing;
    Str key = yaml_level_key(landing->level);
    const YamlLevel *level = landing->level;
    while (level->is_item && level->outer && named.kind == VALUE_LIST)
        level = level->outer;
    Schema schema = schema_of_level(m, landing, level);
    /* Where the default agrees with the name, a scalar field is the wrong place for it. */
    bool is_misplaced = m->declared == VALUE_MAP && schema_type(schema) == SCHEMA_STRING;
    return (str_eq(key, field) || str_eq(key, m->name)) && !is_misplaced &&
           !convention_fits(schema, named);
}

/* `strategy:` above a dump of `.Values.updateStrategy`. */
static bool is_named_after_landing(const Maker *m)
{
    return lands_whole(m->slot) && slot_has(m->slot, USE_DUMPED) &&
           !m->slot->landing.level->is_item &&
           str_ends(str_lower(m->a, m->name), str_lower(m->a, m->slot->landing.level->key));
}

/* What the Kubernetes field under which it is printed takes. */
static void offer_for_landing(Maker *m)
{
    Str field;
    if (!lands_whole(m->slot) || (demand_collection(m->slot) && !slot_has(m->slot, USE_DUMPED)))
        return;
    const Landing *landing = &m->slot->landing;
    if (landing->kind == LANDING_LINES && landing->level->has_value)
        return; /* lines below a finished key belong somewhere else */
    Schema schema = schema_of_level(m, landing, landing->level);
    Value named = convention_collection(m->a, yaml_level_key(landing->level), m->tag, &field);
    if (landing->level->is_item)
        named = named.kind == VALUE_LIST ? named.as.items[0] : value_nil();
    Value typed = convention_for_schema(m->a, schema, yaml_level_key(landing->level), m->tag);
    bool is_first_below_key =
        landing->kind == LANDING_VALUE ||
        (landing->previous == landing->level && (typed.kind == m->declared || !m->declared));
    Basis basis = is_named_after_landing(m) && typed.kind >= VALUE_LIST &&
                          (typed.kind == m->declared || !m->declared)
                      ? BASIS_CERTAIN
                  : is_first_below_key ? BASIS_LIKELY
                                       : BASIS_GUESS;
    if (convention_fits(schema, named) && !contradicts_landing(m, named, field))
        maker_offer(m, named, basis);
    maker_offer(m, typed, basis);
}

/* `config: {{ .config }}` where the field takes a string: such text is often JSON. */
static bool takes_json_text(const Maker *m)
{
    Str name = str_lower(m->a, m->name);
    if (m->declared != VALUE_STRING || !lands_whole(m->slot) || m->slot->landing.indented ||
        !(str_is(name, "config") || str_ends(name, S("json"))))
        return false;
    const Landing *landing = &m->slot->landing;
    return str_eq(yaml_level_key(landing->level), m->name) &&
           schema_type(schema_of_level(m, landing, landing->level)) == SCHEMA_STRING;
}

const Slot *maker_intended_landing(Arena *a, const Slot *slot, Str name)
{
    Str field;
    if (!lands_whole(slot) || slot->landing.kind != LANDING_LINES || !slot_has(slot, USE_DUMPED) ||
        convention_collection(a, name, S(""), &field).kind == VALUE_NIL)
        return slot;
    const YamlLevel *level = slot->landing.level;
    for (int hops = 0; level && hops < 4; level = level->outer, hops++) {
        if (level->is_item || !str_eq(level->key, field))
            continue;
        Slot *moved = arena_copy(a, slot, sizeof *slot);
        moved->landing.level = level;
        return moved;
    }
    return slot;
}

static bool is_text_map(Value value)
{
    return value.kind == VALUE_MAP && value.as.map->len &&
           value.as.map->entries[0].value.kind == VALUE_STRING;
}

static void offer_example(Maker *m, Value example)
{
    if (!value_truth(example) || (example.kind == VALUE_STRING && demand_lines(m->slot) &&
                                  !str_contains(str_trim(value_str(example)), S("\n"))))
        return;
    bool any_keys = is_text_map(example) && !demand_map(m->slot);
    maker_offer(m, any_keys ? shape_grow(m->a, example) : example, BASIS_LIKELY);
}

static bool is_item(KeyPath path)
{
    return keypath_enters_list(str_drop(path, keypath_parent(path).len));
}

/* A certificate or a script, printed into a block scalar with no indent call. */
static bool is_unindented_document(const Maker *m)
{
    return m->slot && m->slot->landing.kind == LANDING_TEXT && !m->slot->landing.indented &&
           demand_text_only(m->slot) && !value_is_collection(m->declared) &&
           convention_is_document(m->name);
}

/* A default of `{}` or `[]` invites a collection, even where the template forgets toYaml. */
static bool offer_as_declared(Maker *m)
{
    Str field;
    if (!value_is_collection(m->declared) || !demand_text_only(m->slot))
        return false;
    Value value = examples_sample(m->shaper->subject, m->path);
    if (value.kind == VALUE_NIL)
        value = examples_comment(m->shaper->subject, m->a, m->path);
    Value named = convention_collection(m->a, m->name, m->tag, &field);
    if (value.kind == VALUE_NIL || value.kind == named.kind)
        value = named;
    if (value.kind != m->declared)
        return false;
    m->shapes.items[m->shapes.len++] = (Choice){m->path, shape_grow(m->a, value), BASIS_CERTAIN, 0};
    return true;
}

void maker_offer_documented(Maker *m)
{
    Str field;
    if (offer_as_declared(m))
        return;
    if (is_unindented_document(m))
        maker_offer(m, value_string(S("first line\nsecond line")), BASIS_CERTAIN);
    if (takes_json_text(m))
        maker_offer(m, value_string(S("{\"name\": \"example\"}")), BASIS_CERTAIN);
    Value choices = examples_keyword(m->schema, "enum");
    for (size_t i = 0; choices.kind == VALUE_LIST && i < choices.len; i++)
        maker_offer(m, choices.as.items[i], BASIS_EXACT);
    if (m->declared == VALUE_BOOL && !demand_collection(m->slot) && !m->shapes.len) {
        m->shapes.items[m->shapes.len++] = (Choice){m->path, value_bool(true), BASIS_EXACT, 0};
        return;
    }
    Value named = convention_collection(m->a, m->name, m->tag, &field);
    if (is_item(m->path))
        named = named.kind == VALUE_LIST ? named.as.items[0] : value_nil();
    if (contradicts_landing(m, named, field))
        named = value_nil();
    bool near =
        lands_near(m->slot, field) ||
        (m->declared == VALUE_MAP && STR_IN(field, "labels", "annotations", "nodeSelector"));
    if (near || named.kind == m->declared || m->declared == VALUE_NIL || demand_lines(m->slot))
        maker_offer(m, named,
                    near && (named.kind == m->declared || !m->declared) ? BASIS_CERTAIN
                                                                        : BASIS_LIKELY);
    if (is_named_after_landing(m))
        offer_for_landing(m);
    if (m->shapes.len && m->shapes.items[0].basis == BASIS_CERTAIN)
        return;
    offer_example(m, examples_sample(m->shaper->subject, m->path));
    offer_example(m, examples_comment(m->shaper->subject, m->a, m->path));
    m->is_documented = m->shapes.len > 0;
    if (!value_is_collection(m->declared) || !m->is_documented ||
        m->shapes.items[0].value.kind != m->declared)
        offer_for_landing(m);
}
