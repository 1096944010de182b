/* Looks names up in the packs' conventions, and makes values from a Kubernetes schema. */
#include "search/branches/values/convention.h"

#include "template/marshal/codec.h"

/* `port` ends `httpPort` and `http_port`, but not `support`. */
static bool ends_in_words(Str name, Str ending)
{
    if (name.len < ending.len || !str_eq_nocase(str_drop(name, name.len - ending.len), ending))
        return false;
    const char *start = name.ptr + name.len - ending.len;
    return start == name.ptr || *start != char_lower(*start) || !char_is_alpha(start[-1]);
}

bool convention_suits(const Convention *convention, Str name)
{
    VEC_EACH (ending, &convention->names) {
        bool is_whole = str_starts(*ending, S("="));
        if (is_whole ? str_eq_nocase(name, str_drop(*ending, 1)) : ends_in_words(name, *ending))
            return true;
    }
    return false;
}

static bool is_ordinary(const Convention *convention)
{
    return convention->form == CONVENTION_SCALAR && convention->field.len;
}

const Convention *convention_find(Shaper *shaper, ConventionForm form, Str name)
{
    if (!shaper->conventions.len)
        shaper->conventions =
            packs_with(shaper->arena, shaper->subject->context->packs, "conventions");
    VEC_EACH (pack, &shaper->conventions)
        VEC_EACH (convention, &(*pack)->conventions)
            if (convention->form == form && !is_ordinary(convention) &&
                convention_suits(convention, name))
                return convention;
    return NULL;
}

const Conventions *conventions_ordinary(Shaper *shaper)
{
    if (shaper->ordinary.len)
        return &shaper->ordinary;
    PackList packs = packs_with(shaper->arena, shaper->subject->context->packs, "conventions");
    VEC_EACH (pack, &packs)
        VEC_EACH (convention, &(*pack)->conventions)
            if (is_ordinary(convention) && str_starts(convention->value, S("\"")))
                VEC_PUSH(shaper->arena, &shaper->ordinary, convention);
    return &shaper->ordinary;
}

Value convention_value(Arena *a, const Convention *convention, Str tag)
{
    Value value;
    Str error;
    if (convention &&
        codec_from_json(a, str_replace(a, convention->value, S("@"), tag), &value, &error))
        return value;
    return value_nil();
}

Value convention_scalar(Shaper *shaper, Arena *a, Str name, Str tag)
{
    return convention_value(a, convention_find(shaper, CONVENTION_SCALAR, name), tag);
}

static Value text_for_schema(Shaper *shaper, Schema schema, Str name, Str tag)
{
    if (schema_choice_count(schema))
        return value_string(schema_choice_at(schema, schema_choice_at(schema, 0).len == 0 &&
                                                         schema_choice_count(schema) > 1));
    Value named = convention_scalar(shaper, shaper->arena, name, tag);
    const Str texts[] = {named.kind == VALUE_STRING ? value_str(named) : tag,
                         S("example"),
                         S("/example"),
                         S("192.0.2.1"),
                         S("192.0.2.0/24"),
                         S("ZXhhbXBsZQ=="),
                         S("one.two.example")};
    for (size_t i = 0; i < COUNT(texts); i++)
        if (format_holds(schema_format(schema), texts[i]))
            return value_string(texts[i]);
    return value_string(tag);
}

static Value number_for_schema(Shaper *shaper, Schema schema, Str name, int variant)
{
    int64_t least, most;
    Value named = convention_scalar(shaper, shaper->arena, name, S(""));
    int64_t number = (named.kind == VALUE_FLOAT ? (int64_t)named.as.f : 1) + variant;
    schema_bounds(schema, &least, &most);
    return value_float((double)MAX(least, MIN(most, number)));
}

static Value for_schema(Shaper *shaper, Schema schema, Str name, Str tag, int variant, int depth);

/* The required fields, and then others until there are two. */
static Value struct_for_schema(Shaper *shaper, Schema schema, Str tag, int variant, int depth)
{
    Arena *a = shaper->arena;
    ValueMap *map = value_map_new(a, 4);
    bool chosen = false;
    for (int pass = 0; pass < 3; pass++) {
        for (size_t i = 0; i < schema_field_count(schema); i++) {
            SchemaField field = schema_field_at(schema, i);
            bool exclusive = field.flags & (FIELD_ONE_OF | FIELD_AT_MOST_ONE);
            bool wanted = (field.flags & FIELD_REQUIRED) ||
                          ((field.flags & FIELD_ONE_OF) && !chosen) || str_is(field.name, "name");
            if (pass > 0)
                wanted = map->len < (depth < 2 ? 2u : 1u) && !(exclusive && chosen) &&
                         (pass == 2 || schema_type(field.schema) < SCHEMA_LIST);
            if (!wanted || value_map_get(map, field.name))
                continue;
            Value value = for_schema(shaper, field.schema, field.name, tag, variant, depth + 1);
            if (value.kind != VALUE_NIL)
                value_map_put(a, map, field.name, value);
            chosen |= exclusive;
        }
    }
    return value_map(&go_map, map);
}

static Value collection_for_schema(Shaper *shaper, Schema schema, Str name, Str tag, int depth)
{
    Arena *a = shaper->arena;
    ListBuilder list = {0};
    ValueMap *map = value_map_new(a, 2);
    for (int i = 0; i < (depth ? 1 : 2); i++) {
        Str numbered = depth ? tag : str_format(a, "%.*s-%d", STR_ARG(tag), i + 1);
        Value element = for_schema(shaper, schema_element(schema), name, numbered, i, depth + 1);
        if (element.kind == VALUE_NIL)
            element = value_string(numbered);
        list_push(a, &list, element);
        value_map_put(a, map, numbered, element);
    }
    return schema_type(schema) == SCHEMA_LIST ? list_finish(&go_list, &list)
                                              : value_map(&go_map, map);
}

static Value for_schema(Shaper *shaper, Schema schema, Str name, Str tag, int variant, int depth)
{
    if (depth > 8)
        return value_nil();
    switch (schema_type(schema)) {
    case SCHEMA_BOOLEAN:
        return value_bool(true);
    case SCHEMA_INTEGER:
    case SCHEMA_NUMBER:
    case SCHEMA_INT_OR_STRING:
        return number_for_schema(shaper, schema, name, variant);
    case SCHEMA_STRING:
        return text_for_schema(shaper, schema, name, tag);
    case SCHEMA_QUANTITY:
        return value_string(str_is(name, "cpu") ? S("100m") : S("128Mi"));
    case SCHEMA_LIST:
    case SCHEMA_MAP:
        return collection_for_schema(shaper, schema, name, tag, depth);
    case SCHEMA_STRUCT:
        return struct_for_schema(shaper, schema, tag, variant, depth);
    default:
        return value_nil();
    }
}

Value convention_for_schema(Shaper *shaper, Schema schema, Str name, Str tag)
{
    return for_schema(shaper, schema, name, tag, 0, 0);
}
