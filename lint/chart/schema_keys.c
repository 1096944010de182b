/* Follows `properties` only: what a `$ref` brings in is often shared by parts that use less of it.
 */
#include "lint/chart/schema_keys.h"

static const Source unplaced = {.path = STR_INIT("values.schema.json"), .text = STR_INIT("")};

static Value keyword(Value schema, Str name)
{
    const Value *value = schema.kind == VALUE_MAP ? value_map_get(schema.as.map, name) : NULL;
    return value ? *value : value_nil();
}

static bool is_offered(Arena *a, Value schema)
{
    Value description = keyword(schema, S("description"));
    bool is_said_to_be_old = description.kind == VALUE_STRING &&
                             str_contains(str_lower(a, value_str(description)), S("deprecated"));
    return schema.kind == VALUE_MAP && !is_said_to_be_old &&
           !value_truth(keyword(schema, S("deprecated")));
}

static Value extend(Arena *a, Value values, Value schema)
{
    Value properties = keyword(schema, S("properties"));
    if (values.kind != VALUE_MAP || properties.kind != VALUE_MAP)
        return values;
    Span nowhere = span_of(&unplaced, 0, 0);
    values.as.map = value_map_copy(a, values.as.map);
    for (size_t i = 0; i < properties.as.map->len; i++) {
        const ValueEntry *property = &properties.as.map->entries[i];
        const Value *preset = value_map_get(values.as.map, property->key);
        if (preset)
            value_map_put(a, values.as.map, property->key, extend(a, *preset, property->value));
        else if (is_offered(a, property->value))
            value_map_put(a, values.as.map, property->key,
                          (Value){.lineage = lineage_key(a, values.lineage, property->key, nowhere,
                                                         nowhere)});
    }
    return values;
}

Value schema_keys_add(Arena *a, const HelmUnit *unit)
{
    return unit->schema ? extend(a, unit->defaults, json_schema_root(unit->schema))
                        : unit->defaults;
}

bool schema_keys_added(Span key)
{
    return key.source == &unplaced;
}

const Node *schema_keys_load(Arena *a, const HelmUnit *unit)
{
    const Source *source;
    HelmError error;
    YamlError syntax;
    return chart_file_load(a, unit->chart->schema, &source, &error) ? yaml_load(a, source, &syntax)
                                                                    : NULL;
}

Span schema_keys_place(const Node *schema, Str path)
{
    const Pair *pair = NULL;
    for (Str key; str_next(&path, '.', &key); schema = pair ? &pair->value : NULL)
        pair = node_pair(node_get(schema, "properties"), key);
    return pair ? pair->key.span : (Span){0};
}
