/* Values over defaults, null deletion and globals, for Helm 3 and for Helm 4. */
#include "helm/chart/coalesce.h"

#include "helm/chart/values.h"

enum { MANY_DEFAULTS = 32 };

static bool is_table(const Value *v)
{
    return v && v->kind == VALUE_MAP;
}

static void make_private(Arena *a, Value *table)
{
    if (table->as.map->shared) {
        table->as.map = value_map_copy(a, table->as.map);
        table->as.map->shared = false;
    }
}

static void put(Arena *a, Value *table, Str key, Value value)
{
    make_private(a, table);
    value_map_put(a, table->as.map, key, value);
}

static void drop(Arena *a, Value *table, Str key)
{
    make_private(a, table);
    value_map_remove(table->as.map, key);
}

/* Stores a child table that may have been copied. */
static void update(Arena *a, Value *table, Str key, Value before, Value after)
{
    if (before.as.map != after.as.map)
        put(a, table, key, after);
}

/* Helm 4 takes a null among a chart's defaults for a key that is not there. */
static Value without_nulls(Arena *a, Value table)
{
    const ValueMap *original = table.as.map;
    for (size_t i = original->len; i-- > 0;) {
        Str key = original->entries[i].key;
        Value value = original->entries[i].value;
        if (value.kind == VALUE_NIL)
            drop(a, &table, key);
        else if (value.kind == VALUE_MAP)
            update(a, &table, key, value, without_nulls(a, value));
    }
    return table;
}

static Value fill_table(Arena *a, Value winner, Value loser, bool keep_nulls)
{
    if (keep_nulls && winner.as.map == loser.as.map)
        return winner;
    for (size_t i = 0; i < loser.as.map->len; i++) {
        const ValueEntry *entry = &loser.as.map->entries[i];
        const Value *found = value_map_get_hashed(winner.as.map, entry->key, entry->hash);
        if (!found)
            put(a, &winner, entry->key, entry->value);
        else if (found->kind == VALUE_NIL && !keep_nulls)
            drop(a, &winner, entry->key);
        else if (is_table(found) && is_table(&entry->value)) {
            Value before = *found;
            update(a, &winner, entry->key, before, fill_table(a, before, entry->value, keep_nulls));
        }
    }
    return winner;
}

Value coalesce_tables(Arena *a, Value winner, Value loser)
{
    return fill_table(a, winner, loser, true);
}

Value coalesce_fork(Arena *a, Value values)
{
    if (values.kind != VALUE_MAP || values.as.map->shared)
        return values;
    values.as.map = value_map_copy(a, values.as.map);
    for (size_t i = 0; i < values.as.map->len; i++) {
        Value *child = &values.as.map->entries[i].value;
        *child = coalesce_fork(a, *child);
    }
    return values;
}

/* The key of a subchart's values, or empty when it takes no part. */
static Str child_key(const Coalescer *c, const HelmUnit *child, bool renamed)
{
    if (!c->undecided)
        return c->enabled[child->index] ? child->name : (Str){0};
    if (renamed)
        return child->name;
    return child->repeat ? (Str){0} : child->chart->metadata.name;
}

static bool names_child(const Coalescer *c, const HelmUnit *unit, Str key, bool renamed)
{
    VEC_EACH (child, &unit->children)
        if (str_eq(child_key(c, *child, renamed), key))
            return true;
    return false;
}

static bool drops_default_nulls(const Coalescer *c)
{
    return c->helm_version >= 4 && !c->keep_nulls;
}

/* For a key that has a default, and `given` in `values`. */
static void settle_key(const Coalescer *c, const HelmUnit *unit, Value *values, Str key,
                       Value given, Value fallback, bool renamed)
{
    Arena *a = c->arena;
    if (given.kind == VALUE_NIL && !c->keep_nulls) {
        drop(a, values, key);
    } else if (is_table(&given) && is_table(&fallback)) {
        /* A subchart's nulls are kept for its own turn. */
        bool keep_nulls = c->keep_nulls || names_child(c, unit, key, renamed);
        if (drops_default_nulls(c) && !keep_nulls)
            fallback = without_nulls(a, fallback);
        update(a, values, key, given, fill_table(a, given, fallback, keep_nulls));
    }
}

/* The explorer sets a few keys thousands of times: one copy beats adding every default. */
static void lay_over_defaults(const Coalescer *c, const HelmUnit *unit, Value *values, bool renamed)
{
    const ValueMap *defaults = c->defaults[unit->index].as.map, *given = values->as.map;
    values->as.map = value_map_copy(c->arena, defaults);
    for (size_t i = 0; i < given->len; i++) {
        const ValueEntry *entry = &given->entries[i];
        const Value *fallback = value_map_get_hashed(defaults, entry->key, entry->hash);
        put(c->arena, values, entry->key, entry->value);
        if (fallback)
            settle_key(c, unit, values, entry->key, entry->value, *fallback, renamed);
    }
}

static void fill_from_defaults(const Coalescer *c, const HelmUnit *unit, Value *values,
                               bool renamed)
{
    const ValueMap *defaults = c->defaults[unit->index].as.map;
    bool drops_nulls = drops_default_nulls(c);
    if (!drops_nulls && defaults->len > MANY_DEFAULTS && values->as.map->len < defaults->len) {
        lay_over_defaults(c, unit, values, renamed);
        return;
    }
    for (size_t i = 0; i < defaults->len; i++) {
        Str key = defaults->entries[i].key;
        Value fallback = defaults->entries[i].value;
        const Value *found = value_map_get_hashed(values->as.map, key, defaults->entries[i].hash);
        if (found)
            settle_key(c, unit, values, key, *found, fallback, renamed);
        else if (drops_nulls && is_table(&fallback))
            put(c->arena, values, key, without_nulls(c->arena, fallback));
        else if (!drops_nulls || fallback.kind != VALUE_NIL)
            put(c->arena, values, key, fallback);
    }
}

static void make_all_private(Arena *a, Value *table)
{
    make_private(a, table);
    for (size_t i = 0; i < table->as.map->len; i++)
        if (is_table(&table->as.map->entries[i].value))
            make_all_private(a, &table->as.map->entries[i].value);
}

/* Helm copies two levels of the globals. Deeper maps are common to the parent and all its
 * subcharts, so that one subchart's defaults show in the others: those must change in place. */
static void pass_globals(Arena *a, Value *parent, Value *child)
{
    const Value *found = value_map_get(parent->as.map, S("global"));
    const Value *own = value_map_get(child->as.map, S("global"));
    if ((found && !is_table(found)) || (own && !is_table(own)))
        return;
    Value to = own ? *own : value_map(&go_map, value_map_new(a, 0));
    make_private(a, &to);
    if (found) {
        Value from = *found;
        make_all_private(a, &from);
        put(a, parent, S("global"), from);
        to.lineage = from.lineage;
        for (size_t i = 0; i < from.as.map->len; i++) {
            Str key = from.as.map->entries[i].key;
            Value value = from.as.map->entries[i].value;
            const Value *old = value_map_get(to.as.map, key);
            if (old && is_table(old) != is_table(&value))
                continue;
            if (is_table(&value))
                value.as.map = value_map_copy(a, value.as.map);
            put(a, &to, key, is_table(old) ? coalesce_tables(a, value, *old) : value);
        }
    } else if (!to.lineage && child->lineage) {
        to.lineage = lineage_key(a, child->lineage, S("global"), (Span){0}, (Span){0});
    }
    put(a, child, S("global"), to);
}

static bool coalesce(const Coalescer *c, const HelmUnit *unit, Value *values, bool renamed)
{
    fill_from_defaults(c, unit, values, renamed);
    VEC_EACH (each, &unit->children) {
        Str key = child_key(c, *each, renamed);
        if (key.len == 0)
            continue;
        const Value *found = value_map_get(values->as.map, key);
        if (found && !is_table(found))
            return helm_invalid(c->arena, c->error, values_span(*found),
                                "`%.*s` is the name of a subchart, so its value must be a map",
                                STR_ARG(key));
        Value child = found ? *found : value_map(&go_map, value_map_new(c->arena, 0));
        if (!child.lineage)
            child.lineage = (*each)->place;
        pass_globals(c->arena, values, &child);
        if (!coalesce(c, *each, &child, false))
            return false;
        put(c->arena, values, key, child);
    }
    return true;
}

bool coalesce_unit(const Coalescer *c, const HelmUnit *unit, Value *values)
{
    return coalesce(c, unit, values, true);
}
