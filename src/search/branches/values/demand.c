/* Reads from the uses of a slot what kind of value the templates can take there. */
#include "search/branches/values/demand.h"

bool demand_varies(const Slot *slot)
{
    return slot_has(slot, USE_KIND_TESTED);
}

bool demand_map(const Slot *slot)
{
    return slot && slot->children.len;
}

bool demand_collection(const Slot *slot)
{
    return demand_map(slot) || slot_has(slot, USE_RANGED | USE_AS_LIST | USE_AS_MAP);
}

bool demand_scalar(const Slot *slot)
{
    return slot && !demand_collection(slot) && !slot_has(slot, USE_DUMPED) &&
           (slot_has(slot, USE_PRINTED | USE_AS_TEXT | USE_AS_NUMBER) || slot->literals.len);
}

bool demand_text_only(const Slot *slot)
{
    return demand_scalar(slot) && !slot_has(slot, USE_KIND_TESTED | USE_PASSED_ON);
}

bool demand_lines(const Slot *slot)
{
    return slot && slot->landing.indented && slot->landing.kind >= LANDING_VALUE &&
           !slot_has(slot, USE_QUOTED) && !slot->literals.len;
}

/* A map that is only picked apart must have some field that the template reads. */
static bool has_wanted_field(const Slot *slot, const ValueMap *map)
{
    if (!demand_map(slot) || slot_has(slot, USE_DUMPED | USE_PASSED_ON | USE_RANGED))
        return true;
    MAP_EACH (child, &slot->children)
        if (value_map_get(map, child->key))
            return true;
    return false;
}

static bool fits(const Slot *slot, Value value, int depth)
{
    if (!slot || demand_varies(slot))
        return true;
    if (!value_is_collection(value.kind)) {
        bool needs_text = slot_has(slot, USE_AS_TEXT) && !slot_has(slot, USE_DUMPED);
        return !demand_collection(slot) && (value.kind == VALUE_STRING || !needs_text);
    }
    if (demand_scalar(slot))
        return false;
    /* An entry whose fields are all optional starts out empty. */
    bool is_bare_entry = depth && value.kind == VALUE_MAP && !value.as.map->len;
    bool only_map = demand_map(slot) || (slot_has(slot, USE_AS_MAP) && !slot_has(slot, USE_RANGED));
    if (value.kind == VALUE_LIST)
        return !only_map && (!value.len || depth || fits(slot->element, value.as.items[0], 1));
    return !slot_has(slot, USE_AS_LIST) &&
           (is_bare_entry || has_wanted_field(slot, value.as.map)) &&
           (!value.as.map->len || depth || !slot_has(slot, USE_RANGED) ||
            fits(slot->element, value.as.map->entries[0].value, 1));
}

bool demand_met(const Slot *slot, Value value)
{
    return fits(slot, value, 0);
}
