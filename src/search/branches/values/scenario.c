/* Combines choices, and turns them into values. */
#include "search/branches/values/scenario.h"

#include "base/core/effort.h"
#include "template/engine/lineage.h"

static Value copy_value(Arena *a, Value v, int depth)
{
    value_check_depth(depth);
    v.lineage = NULL;
    if (v.kind == VALUE_STRING)
        return value_string(str_copy(a, value_str(v)));
    if (v.kind == VALUE_LIST) {
        Value *items = NEW_ARRAY(a, Value, v.len);
        for (size_t i = 0; i < v.len; i++)
            items[i] = copy_value(a, v.as.items[i], depth + 1);
        return value_list(&go_list, items, v.len);
    }
    if (v.kind == VALUE_MAP) {
        ValueMap *map = value_map_new(a, v.as.map->len);
        for (size_t i = 0; i < v.as.map->len; i++) {
            const ValueEntry *entry = &v.as.map->entries[i];
            value_map_put(a, map, str_copy(a, entry->key), copy_value(a, entry->value, depth + 1));
        }
        return value_map(&go_map, map);
    }
    return v.kind <= VALUE_FLOAT ? v : value_nil();
}

Scenario scenario_copy(Arena *a, Scenario s)
{
    Choice *items = NEW_ARRAY(a, Choice, s.len);
    for (size_t i = 0; i < s.len; i++) {
        items[i] = s.items[i];
        items[i].path = str_copy(a, items[i].path);
        items[i].value = copy_value(a, items[i].value, 0);
    }
    return (Scenario){items, s.len};
}

Scenario scenario_of(Arena *a, Choice choice)
{
    return (Scenario){arena_copy(a, &choice, sizeof choice), 1};
}

Scenario scenario_join(Arena *a, Scenario base, Scenario more)
{
    if (!base.len || !more.len)
        return base.len ? base : more;
    Choice *items = arena_bytes(a, (base.len + more.len) * sizeof *items);
    size_t len = 0;
    for (size_t i = 0; i < base.len; i++)
        if (!scenario_covering(more, base.items[i].path))
            items[len++] = base.items[i];
    memcpy(items + len, more.items, more.len * sizeof *items);
    return (Scenario){items, len + more.len};
}

Scenario scenario_replace(Arena *a, Scenario s, size_t index, Choice choice)
{
    Choice *items = arena_copy(a, s.items, s.len * sizeof *items);
    items[index] = choice;
    return (Scenario){items, s.len};
}

Scenario scenario_without(Arena *a, Scenario s, KeyPath path)
{
    Choice *items = NEW_ARRAY(a, Choice, s.len);
    size_t len = 0;
    for (size_t i = 0; i < s.len; i++)
        if (!str_starts(s.items[i].path, path))
            items[len++] = s.items[i];
    return (Scenario){items, len};
}

Scenario scenario_subset(Arena *a, Scenario s, const bool *keep)
{
    Choice *items = NEW_ARRAY(a, Choice, s.len);
    size_t len = 0;
    effort_spend(s.len * s.len / 2, "combining values");
    for (size_t i = 0; i < s.len; i++) {
        bool kept = keep[i];
        for (size_t above = 0; kept && above < i; above++)
            kept = keep[above] || !str_starts(s.items[i].path, s.items[above].path);
        if (kept)
            items[len++] = s.items[i];
    }
    return (Scenario){items, len};
}

const Choice *scenario_find(Scenario s, KeyPath path)
{
    const Choice *choice = scenario_covering(s, path);
    return choice && choice->path.len == path.len ? choice : NULL;
}

const Choice *scenario_covering(Scenario s, KeyPath path)
{
    for (size_t i = s.len; i-- > 0;)
        if (str_starts(path, s.items[i].path))
            return &s.items[i];
    return NULL;
}

uint64_t choice_hash(const Choice *choice)
{
    Value v = choice->value;
    uint64_t content = v.kind == VALUE_STRING ? str_hash(value_str(v))
                       : v.kind == VALUE_MAP  ? v.as.map->len
                       : v.kind == VALUE_LIST ? v.len
                       : v.kind == VALUE_BOOL ? v.as.b
                       : v.kind == VALUE_NIL  ? 0
                                              : v.as.u;
    uint64_t parts[] = {str_hash(choice->path), content, v.kind, choice->shape};
    return str_hash((Str){(const char *)parts, sizeof parts});
}

bool scenario_includes(Scenario s, Scenario part)
{
    for (size_t i = 0; i < part.len; i++) {
        const Choice *found = scenario_find(s, part.items[i].path);
        if (!found || choice_hash(found) != choice_hash(&part.items[i]))
            return false;
    }
    return true;
}

uint64_t scenario_hash(Scenario s)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < s.len; i++)
        hash += choice_hash(&s.items[i]);
    return hash;
}

Value scenario_adopt(Arena *a, Value v, const Lineage *place, Span at)
{
    if (v.kind == VALUE_LIST) {
        Value *items = NEW_ARRAY(a, Value, v.len);
        for (size_t i = 0; i < v.len; i++)
            items[i] = scenario_adopt(a, v.as.items[i], lineage_item(a, place, i, at), at);
        v.as.items = items;
    } else if (v.kind == VALUE_MAP) {
        v.as.map = value_map_copy(a, v.as.map);
        for (size_t i = 0; i < v.as.map->len; i++) {
            ValueEntry *entry = &v.as.map->entries[i];
            entry->value =
                scenario_adopt(a, entry->value, lineage_key(a, place, entry->key, at, at), at);
        }
    }
    v.lineage = place;
    return v;
}

static Value *child_of(Value *parent, PathStep step)
{
    if (step.index < 0)
        return (Value *)value_map_get(parent->as.map, step.key);
    return (Value *)&parent->as.items[step.index];
}

/* Makes `*at` a container that has `step`. False for an item that no list has. */
static bool make_room(Arena *a, Value *at, const Value *fallback, PathStep step)
{
    const Lineage *place = at->lineage;
    if (step.index >= 0) {
        if (at->kind != VALUE_LIST && fallback && fallback->kind == VALUE_LIST)
            *at = value_deep_copy(a, *fallback);
        return at->kind == VALUE_LIST && step.index < (long)at->len;
    }
    if (at->kind != VALUE_MAP) {
        *at = value_map(&go_map, value_map_new(a, 4));
        at->lineage = place;
    }
    if (!value_map_get(at->as.map, step.key)) {
        Value nothing = {.lineage = lineage_key(a, place, step.key, (Span){0}, (Span){0})};
        value_map_put(a, at->as.map, step.key, nothing);
    }
    return true;
}

/* Whether every list on the way to `path` is there, in the overlay or in the defaults. */
static bool is_reachable(const Value *overlay, const Value *defaults, KeyPath path)
{
    KeyPath rest = path, last_item = {0};
    for (PathStep step; keypath_next(&rest, &step);)
        if (step.index >= 0)
            last_item = str_slice(path, 0, path.len - rest.len);
    if (!last_item.len || keypath_find(overlay, last_item))
        return true;
    return !keypath_find(overlay, keypath_parent(last_item)) && keypath_find(defaults, last_item);
}

static void place_choice(Arena *a, Value *overlay, const Value *defaults, const Choice *choice,
                         Span mark)
{
    KeyPath rest = choice->path;
    Value *at = overlay;
    const Lineage *place = overlay->lineage;
    if (!is_reachable(overlay, defaults, rest))
        return;
    for (PathStep step; keypath_next(&rest, &step);) {
        if (!make_room(a, at, defaults, step))
            return;
        place = step.index < 0 ? lineage_key(a, place, step.key, mark, mark)
                               : lineage_item(a, place, (size_t)step.index, mark);
        defaults = keypath_step(defaults, step);
        if (!rest.len && step.index < 0 && choice->value.kind == VALUE_NIL &&
            keypath_enters_list(choice->path)) {
            value_map_remove(at->as.map, step.key); /* Helm keeps a null inside a list */
            return;
        }
        at = child_of(at, step);
    }
    *at = scenario_adopt(a, choice->value, place, mark);
}

Value scenario_overlay(Arena *a, Scenario s, Value defaults, const Lineage *root,
                       const Source *marker)
{
    Value overlay = value_map(&go_map, value_map_new(a, 8));
    overlay.lineage = root;
    for (size_t i = 0; i < s.len; i++)
        if (!keypath_is_flag(s.items[i].path))
            place_choice(a, &overlay, &defaults, &s.items[i], span_of(marker, i, i));
    return overlay;
}
