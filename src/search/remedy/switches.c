/* Collects the settings that can be flipped. */
#include "search/remedy/switches.h"

#include "helm/chart/values.h"

typedef struct {
    Arena *arena;
    ValueSwitches found;
    Map seen;
} Collector;

static StrVec extend(Arena *a, const StrVec *path, Str key)
{
    StrVec longer = {0};
    VEC_APPEND(a, &longer, path);
    VEC_PUSH(a, &longer, key);
    return longer;
}

static void add(Collector *c, StrVec path, bool value, bool is_subchart)
{
    Arena *a = c->arena;
    Str dotted = str_join(a, path.items, path.len, S(".")), words = str_lower(a, dotted);
    if (path.len == 0 || !map_add(a, &c->seen, dotted))
        return;
    Switch s = {.path = path, .value = value};
    s.names_crds = str_contains(words, S("crd")) || str_contains(words, S("customresource"));
    bool adds = str_contains(words, S("enable")) || str_contains(words, S("create")) ||
                str_contains(words, S("install")) || str_contains(words, S("deploy"));
    s.promise = 4 * s.names_crds + 2 * is_subchart + (adds && value);
    VEC_PUSH(a, &c->found, s);
}

static StrVec extend_dotted(Arena *a, StrVec path, Str keys)
{
    for (Str key; str_next(&keys, '.', &key);)
        path = extend(a, &path, key);
    return path;
}

static void add_subchart(Collector *c, const HelmUnit *unit)
{
    Arena *a = c->arena;
    Str rest = str_trim(unit->dependency->condition), condition;
    while (str_next(&rest, ',', &condition))
        add(c, extend_dotted(a, unit->parent->prefix, condition), true, true);
    StrVec tags = extend(a, &(StrVec){0}, S("tags"));
    VEC_EACH (tag, &unit->dependency->tags)
        add(c, extend(a, &tags, *tag), true, true);
}

/* A key that is absent counts when nothing but its truth is ever asked for. */
static bool is_unset_flag(const Slot *slot, const Value *value)
{
    unsigned flag_uses = USE_TESTED | USE_OPTIONAL | USE_NIL_GUARDED;
    return (!value || value->kind == VALUE_NIL) && !(slot->uses & ~flag_uses) &&
           slot->children.len == 0 && !slot->element && slot->literals.len == 0;
}

static void add_flags(Collector *c, const Slot *slot, const Value *value, StrVec path)
{
    if (slot_has(slot, USE_TESTED) && value && value->kind == VALUE_BOOL)
        add(c, path, !value->as.b, false);
    else if (slot_has(slot, USE_TESTED) && is_unset_flag(slot, value))
        add(c, path, true, false);
    if (!value || value->kind != VALUE_MAP)
        return;
    MAP_EACH (child, &slot->children)
        add_flags(c, child->value, value_map_get(value->as.map, child->key),
                  extend(c->arena, &path, child->key));
}

static int compare_switches(const void *left, const void *right)
{
    const Switch *l = left, *r = right;
    if (l->promise != r->promise)
        return r->promise - l->promise;
    if (l->path.len != r->path.len)
        return l->path.len < r->path.len ? -1 : 1;
    int order = 0;
    for (size_t i = 0; order == 0 && i < l->path.len; i++)
        order = str_cmp(l->path.items[i], r->path.items[i]);
    return order;
}

/* With the defaults of a subchart that is off, so that its own switches are found too. */
static void add_unit_flags(Collector *c, const Usage *usage, const HelmUnit *unit, Value given)
{
    const Slot *slot = &usage->root;
    VEC_EACH (key, &unit->prefix)
        slot = slot_child(slot, *key);
    Value values =
        given.kind == VALUE_MAP ? values_merge(c->arena, unit->defaults, given) : unit->defaults;
    if (slot)
        add_flags(c, slot, &values, unit->prefix);
}

ValueSwitches switches_find(Arena *a, const HelmRelease *release, const Usage *usage)
{
    Collector c = {.arena = a};
    VEC_EACH (unit, &release->engine->units)
        if (!release->enabled[(*unit)->index] && (*unit)->dependency)
            add_subchart(&c, *unit);
    add_flags(&c, &usage->root, &release->values, (StrVec){0});
    VEC_EACH (unit, &release->engine->units)
        if (!release->enabled[(*unit)->index])
            add_unit_flags(&c, usage, *unit, helm_unit_values(release, *unit));
    sort_items(c.found.items, c.found.len, sizeof(Switch), compare_switches);
    return c.found;
}

Value switch_overlay(Arena *a, const Switch *s)
{
    Value value = value_bool(s->value);
    for (size_t i = s->path.len; i-- > 0;) {
        ValueMap *map = value_map_new(a, 1);
        value_map_put(a, map, s->path.items[i], value);
        value = value_map(&go_map, map);
    }
    return value;
}

bool switch_is_near(const Switch *s, const Switch *other)
{
    bool near = other->path.len >= s->path.len;
    for (size_t i = 0; near && i + 1 < s->path.len; i++)
        near = str_eq(s->path.items[i], other->path.items[i]);
    return near;
}
