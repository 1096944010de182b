/* Shapes for which there is evidence: a well-known name, the chart's own examples, and the field of
 * Kubernetes under which the value is printed. */
#include "search/branches/values/convention.h"
#include "search/branches/values/destination.h"
#include "search/branches/values/examples.h"
#include "search/branches/values/maker.h"

/* A list or map that a name suggests. */
typedef struct {
    const Convention *convention;
    Value value; /* nil when it suggests none */
    Str field;
} Named;

static Named named_after(const Maker *m, Str name)
{
    const Convention *convention = convention_find(m->shaper, CONVENTION_COLLECTION, name);
    return (Named){convention, convention_value(m->a, convention, m->tag),
                   convention ? convention->field : S("")};
}

static Value first_item(Value list)
{
    return list.kind == VALUE_LIST && list.len ? list.as.items[0] : value_nil();
}

/* Whether the template's text, where it prints the value, is in or just below `field`. */
static bool lands_near(const Slot *slot, Str field)
{
    if (!slot_has(slot, USE_DUMPED) ||
        (!destination_is_whole(slot) && slot->landing.kind != LANDING_LINES))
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

static bool lands_in_one_of(const Slot *slot, const StrVec *kinds)
{
    VEC_EACH (kind, kinds)
        if (slot && str_eq(slot->landing.object_kind, *kind))
            return true;
    return false;
}

/* A custom resource may use a well-known name for something else. */
static bool contradicts_landing(const Maker *m, Named named)
{
    if (!named.convention)
        return false;
    if (named.convention->kinds.len)
        return !lands_in_one_of(m->slot, &named.convention->kinds);
    if (!destination_is_whole(m->slot))
        return false;
    const Landing *landing = &m->slot->landing;
    Str key = yaml_level_key(landing->level);
    const YamlLevel *level = landing->level;
    while (level->is_item && level->outer && named.value.kind == VALUE_LIST)
        level = level->outer;
    Schema schema = destination_schema(m->shaper, landing, level);
    /* Where the default agrees with the name, a scalar field is the wrong place for it. */
    bool is_misplaced = m->declared == VALUE_MAP && schema_type(schema) == SCHEMA_STRING;
    return (str_eq(key, named.field) || str_eq(key, m->name)) && !is_misplaced &&
           !destination_takes(m->shaper, schema, named.value);
}

/* `strategy:` above a dump of `.Values.updateStrategy`. */
static bool is_named_after_landing(const Maker *m)
{
    return destination_is_whole(m->slot) && slot_has(m->slot, USE_DUMPED) &&
           !m->slot->landing.level->is_item &&
           str_ends(str_lower(m->a, m->name), str_lower(m->a, m->slot->landing.level->key));
}

/* What the Kubernetes field under which it is printed takes. */
static void offer_for_landing(Maker *m)
{
    if (!destination_is_whole(m->slot) ||
        (demand_collection(m->slot) && !slot_has(m->slot, USE_DUMPED)))
        return;
    const Landing *landing = &m->slot->landing;
    if (landing->kind == LANDING_LINES && landing->level->has_value)
        return; /* lines below a finished key belong somewhere else */
    Schema schema = destination_schema(m->shaper, landing, landing->level);
    Named named = named_after(m, yaml_level_key(landing->level));
    if (landing->level->is_item)
        named.value = first_item(named.value);
    Value typed = convention_for_schema(m->shaper, schema, yaml_level_key(landing->level), m->tag);
    bool is_first_below_key =
        landing->kind == LANDING_VALUE ||
        (landing->previous == landing->level && (typed.kind == m->declared || !m->declared));
    Basis basis = is_named_after_landing(m) && typed.kind >= VALUE_LIST &&
                          (typed.kind == m->declared || !m->declared)
                      ? BASIS_CERTAIN
                  : is_first_below_key ? BASIS_LIKELY
                                       : BASIS_GUESS;
    if (named.convention && destination_takes(m->shaper, schema, named.value) &&
        !contradicts_landing(m, named))
        maker_offer(m, named.value, basis);
    maker_offer(m, typed, basis);
}

/* `config: {{ .config }}` where the field takes a string: such text is often JSON. */
static bool takes_json_text(const Maker *m)
{
    if (m->declared != VALUE_STRING || !destination_is_whole(m->slot) || m->slot->landing.indented)
        return false;
    const Landing *landing = &m->slot->landing;
    return str_eq(yaml_level_key(landing->level), m->name) &&
           schema_type(destination_schema(m->shaper, landing, landing->level)) == SCHEMA_STRING;
}

const Slot *maker_intended_landing(Shaper *shaper, const Slot *slot, Str name)
{
    if (!destination_is_whole(slot) || slot->landing.kind != LANDING_LINES ||
        !slot_has(slot, USE_DUMPED))
        return slot;
    const Convention *convention = convention_find(shaper, CONVENTION_COLLECTION, name);
    const YamlLevel *level = slot->landing.level;
    for (int hops = 0; convention && level && hops < 4; level = level->outer, hops++) {
        if (level->is_item || !str_eq(level->key, convention->field))
            continue;
        Slot *moved = arena_copy(shaper->arena, slot, sizeof *slot);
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

/* A certificate or a script, printed into a block scalar with no indent call. */
static bool is_unindented_document(const Maker *m)
{
    return m->slot && m->slot->landing.kind == LANDING_TEXT && !m->slot->landing.indented &&
           demand_text_only(m->slot) && !value_is_collection(m->declared);
}

/* A default of `{}` or `[]` invites a collection, even where the template forgets toYaml. */
static bool offer_as_declared(Maker *m)
{
    if (!value_is_collection(m->declared) || !demand_text_only(m->slot))
        return false;
    Value value = examples_sample(m->shaper->subject, m->path);
    if (value.kind == VALUE_NIL)
        value = examples_comment(m->shaper->subject, m->a, m->path);
    Value named = named_after(m, m->name).value;
    if (value.kind == VALUE_NIL || value.kind == named.kind)
        value = named;
    if (value.kind != m->declared)
        return false;
    m->shapes.items[m->shapes.len++] = (Choice){m->path, shape_grow(m->a, value), BASIS_CERTAIN, 0};
    return true;
}

static void offer_text(Maker *m, ConventionForm form)
{
    const Convention *convention = convention_find(m->shaper, form, m->name);
    maker_offer(m, convention_value(m->a, convention, m->tag), BASIS_CERTAIN);
}

void maker_offer_documented(Maker *m)
{
    if (offer_as_declared(m))
        return;
    if (is_unindented_document(m))
        offer_text(m, CONVENTION_LINES);
    if (takes_json_text(m))
        offer_text(m, CONVENTION_JSON);
    Value choices = examples_keyword(m->schema, "enum");
    for (size_t i = 0; choices.kind == VALUE_LIST && i < choices.len; i++)
        maker_offer(m, choices.as.items[i], BASIS_EXACT);
    if (m->declared == VALUE_BOOL && !demand_collection(m->slot) && !m->shapes.len) {
        m->shapes.items[m->shapes.len++] = (Choice){m->path, value_bool(true), BASIS_EXACT, 0};
        return;
    }
    Named suggested = named_after(m, m->name);
    if (keypath_is_item(m->path))
        suggested.value = first_item(suggested.value);
    Value named = contradicts_landing(m, suggested) ? value_nil() : suggested.value;
    Str field = suggested.field;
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
