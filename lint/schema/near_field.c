/* Compares a key with the fields around a free-form map, and with the map's other keys. */
#include "lint/schema/near_field.h"

#include "base/core/suggest.h"

/* `serviceType`, but not `app`, `LOG_LEVEL` or `example.com/teamName`. */
static bool is_camel_case(Str name)
{
    bool has_capital = false;
    for (size_t i = 0; i < name.len; i++) {
        if (!char_is_alnum(name.ptr[i]))
            return false;
        has_capital |= name.ptr[i] != char_lower(name.ptr[i]);
    }
    return has_capital && name.ptr[0] == char_lower(name.ptr[0]);
}

/* `serviceType` for `type`, and `priorityClass` for `priorityClassName`. */
static bool is_part_of_the_other(Str name, Str field)
{
    Str shorter = name.len < field.len ? name : field, longer = name.len < field.len ? field : name;
    return str_starts(longer, shorter) ||
           str_eq_nocase(str_drop(longer, longer.len - shorter.len), shorter);
}

/* A field that is written there already was not what a similar name meant. */
static bool is_nearly_in(const Frame *at, Str name)
{
    Schema schema = at->schema;
    bool has_parts = is_camel_case(name);
    Suggestion nearest = {.wanted = name};
    for (size_t i = 0, count = schema_field_count(schema); i < count; i++) {
        Str field = schema_field_at(schema, i).name;
        if (node_find(at->node, field) && !str_eq(field, name))
            continue;
        if (has_parts && is_part_of_the_other(name, field))
            return true;
        suggest_offer(&nearest, field);
    }
    return nearest.best.len > 0;
}

/* `type` below the labels of a Service is meant for its `spec`, and `namespace` below its selector
 * for its `metadata`. */
static bool is_in_a_child(const Frame *at, Str name)
{
    SchemaField field;
    NODE_EACH_PAIR (pair, at->node)
        if (schema_field(schema_child(at->schema, node_text(&pair->key)), name, &field))
            return true;
    return false;
}

/* Fields are written in camel case. Among `app` and `tier`, `replicaCount` is no label. */
static bool is_spelt_unlike_its_keys(const Node *map, Str name)
{
    size_t others = 0;
    NODE_EACH_PAIR (pair, map) {
        Str key = node_text(&pair->key);
        if (str_eq(key, name))
            continue;
        if (is_camel_case(key))
            return false;
        others++;
    }
    return others && is_camel_case(name);
}

bool key_passes_for_field(const Frame *map, Str name)
{
    for (const Frame *up = map->parent; up; up = up->parent) {
        if (schema_type(up->schema) != SCHEMA_STRUCT)
            continue;
        if (is_nearly_in(up, name) || is_in_a_child(up, name))
            return true;
    }
    return is_spelt_unlike_its_keys(map->node, name);
}
