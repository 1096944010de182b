/* Shapes for which there is only the type of the default, and what the templates do. */
#include "search/branches/values/convention.h"
#include "search/branches/values/maker.h"

static Value generic_element(Maker *m, ValueKind kind, Str key, size_t index)
{
    if (!m->slot || !m->slot->element || m->depth >= SHAPE_MAX_DEPTH)
        return value_string(kind == VALUE_LIST ? key : index ? S("two") : S("one"));
    return maker_part(m->shaper,
                      kind == VALUE_LIST ? keypath_item(m->a, m->path, index)
                                         : keypath_key(m->a, m->path, key),
                      m->depth + 1);
}

static void offer_collection(Maker *m, ValueKind kind)
{
    ListBuilder list = {0};
    ValueMap *map = value_map_new(m->a, 2);
    if (maker_has_enough(m))
        return;
    for (size_t i = 0; i < 2; i++) {
        Str key = str_format(m->a, "%.*s-%zu", STR_ARG(m->tag), i + 1);
        Value element = generic_element(m, kind, key, i);
        list_push(m->a, &list, element);
        value_map_put(m->a, map, key, element);
    }
    maker_offer(m, kind == VALUE_LIST ? list_finish(&go_list, &list) : value_map(&go_map, map),
                BASIS_GUESS);
}

/* A map with the fields that are read, or failing any needed one, the first. */
static Value generic_struct(Maker *m)
{
    ValueMap *map = value_map_new(m->a, 4);
    if (m->depth < SHAPE_MAX_DEPTH)
        maker_add_needed_fields(m->shaper, map, m->path, m->depth);
    bool may_be_empty = m->depth && !slot_has(m->slot, USE_OPTIONAL);
    if (!map->len && !may_be_empty && m->depth < SHAPE_MAX_DEPTH)
        maker_add_field(m->shaper, map, m->path, m->slot->children.items[0].key, m->depth);
    return value_map(&go_map, map);
}

static bool spells_boolean(Value v)
{
    return v.kind == VALUE_BOOL ||
           (v.kind == VALUE_STRING && STR_IN(value_str(v), "true", "false"));
}

static void offer_scalars(Maker *m)
{
    /* An operator's least data takes no special case, so that a witness names the field. */
    if (m->slot && (m->shaper->subject->chart || !m->depth))
        VEC_EACH (literal, &m->slot->literals)
            if (literal->kind == VALUE_STRING && m->declared != VALUE_FLOAT &&
                !spells_boolean(*literal) && literal->len > 1)
                maker_offer(m, *literal, BASIS_EXACT);
    Value named = convention_scalar(m->shaper, m->a, m->name, m->tag);
    if (named.kind == m->declared || m->declared == VALUE_NIL || named.kind == VALUE_FLOAT)
        maker_offer(m, named, named.kind == VALUE_BOOL ? BASIS_EXACT : BASIS_LIKELY);
    if (m->slot && m->slot->literals.len && m->declared == VALUE_NIL &&
        spells_boolean(m->slot->literals.items[0]))
        maker_offer(m, value_bool(true), BASIS_LIKELY);
    if (m->slot && m->slot->literals.len && m->slot->literals.items[0].kind == VALUE_INT)
        maker_offer(m, value_float(2), BASIS_GUESS);
    if (m->shapes.len)
        return;
    unsigned uses = m->slot ? m->slot->uses & ~(unsigned)(USE_TESTED | USE_OPTIONAL) : 0;
    bool is_only_tested = !uses && !(m->slot && m->slot->literals.len);
    if (m->declared == VALUE_NIL && is_only_tested && !keypath_is_item(m->path))
        maker_offer(m, value_bool(true), BASIS_GUESS);
    if (m->declared == VALUE_FLOAT || slot_has(m->slot, USE_AS_NUMBER))
        maker_offer(m, value_float(2), BASIS_GUESS);
    if (m->declared != VALUE_FLOAT)
        maker_offer(m, value_string(m->tag), BASIS_GUESS);
}

void maker_offer_generic(Maker *m)
{
    const Slot *slot = m->slot;
    ValueKind kind = m->declared;
    if (demand_map(slot) && !slot_has(slot, USE_RANGED)) {
        m->shapes.items[m->shapes.len++] = (Choice){m->path, generic_struct(m), BASIS_GUESS, 0};
        return;
    }
    bool pasted = demand_lines(slot) && (demand_scalar(slot) || kind == VALUE_STRING);
    bool has_scalar_name = !value_is_collection(kind) && !demand_collection(slot) &&
                           convention_scalar(m->shaper, m->a, m->name, m->tag).kind != VALUE_NIL;
    if (!pasted && (has_scalar_name ||
                    (m->depth && demand_varies(slot) && slot_has(slot, USE_PRINTED | USE_AS_TEXT))))
        offer_scalars(m);
    if (value_is_collection(kind) || demand_collection(slot) || pasted ||
        (kind == VALUE_NIL && slot_has(slot, USE_DUMPED))) {
        bool map_first = value_is_collection(kind)
                             ? kind == VALUE_MAP
                             : slot_has(slot, USE_AS_MAP) || !slot_has(slot, USE_RANGED);
        offer_collection(m, map_first ? VALUE_MAP : VALUE_LIST);
        /* `{}` is often written for an empty list, but hardly `[]` for a map. */
        if (kind != VALUE_LIST && (!pasted || slot->landing.kind != LANDING_TEXT))
            offer_collection(m, map_first ? VALUE_LIST : VALUE_MAP);
    }
    if (slot && slot->landing.kind == LANDING_LINES && !slot->landing.indented &&
        !slot->literals.len && demand_scalar(slot))
        maker_offer(m, value_string(S("# example")), BASIS_GUESS);
    if (!m->shapes.len || (!value_is_collection(kind) && !demand_lines(slot)))
        offer_scalars(m);
}
