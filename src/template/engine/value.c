/* Go's built-in types, and what can be asked of any value. */
#include "template/engine/value.h"

#include "base/core/guard.h"

const GoType go_any = {.name = "interface {}", .kind_name = "interface", .kind = VALUE_NIL};
const GoType go_bool = {.name = "bool", .kind_name = "bool", .kind = VALUE_BOOL};
const GoType go_int = {.name = "int", .kind_name = "int", .kind = VALUE_INT};
const GoType go_int32 = {.name = "int32", .kind_name = "int32", .kind = VALUE_INT};
const GoType go_int64 = {.name = "int64", .kind_name = "int64", .kind = VALUE_INT};
const GoType go_uint8 = {.name = "uint8", .kind_name = "uint8", .kind = VALUE_UINT};
const GoType go_uint32 = {.name = "uint32", .kind_name = "uint32", .kind = VALUE_UINT};
const GoType go_uint64 = {.name = "uint64", .kind_name = "uint64", .kind = VALUE_UINT};
const GoType go_float64 = {.name = "float64", .kind_name = "float64", .kind = VALUE_FLOAT};
const GoType go_complex128 = {
    .name = "complex128", .kind_name = "complex128", .kind = VALUE_COMPLEX};
const GoType go_string = {.name = "string", .kind_name = "string", .kind = VALUE_STRING};
const GoType go_bytes = {
    .name = "[]uint8", .kind_name = "slice", .kind = VALUE_BYTES, .element = &go_uint8};
const GoType go_list = {
    .name = "[]interface {}", .kind_name = "slice", .kind = VALUE_LIST, .element = &go_any};
const GoType go_string_list = {
    .name = "[]string", .kind_name = "slice", .kind = VALUE_LIST, .element = &go_string};
const GoType go_int_list = {
    .name = "[]int", .kind_name = "slice", .kind = VALUE_LIST, .element = &go_int};
const GoType go_list_list = {
    .name = "[][]interface {}", .kind_name = "slice", .kind = VALUE_LIST, .element = &go_list};
const GoType go_map = {
    .name = "map[string]interface {}", .kind_name = "map", .kind = VALUE_MAP, .element = &go_any};
const GoType go_string_map = {
    .name = "map[string]string", .kind_name = "map", .kind = VALUE_MAP, .element = &go_string};

Value value_zero(Arena *arena, const GoType *type)
{
    if (type->kind == VALUE_NIL)
        return value_nil();
    Value zero = {.kind = (uint8_t)type->kind, .type = type, .is_nil = type->kind >= VALUE_BYTES};
    if (type->kind == VALUE_MAP)
        zero.as.map = value_map_new(arena, 0);
    else if (type->kind == VALUE_COMPLEX)
        zero.as.complex_parts = NEW_ARRAY(arena, double, 2);
    return zero;
}

bool value_truth(Value v)
{
    switch ((ValueKind)v.kind) {
    case VALUE_NIL:
        return false;
    case VALUE_BOOL:
        return v.as.b;
    case VALUE_INT:
    case VALUE_UINT:
        return v.as.u != 0;
    case VALUE_FLOAT:
        return v.as.f != 0;
    case VALUE_COMPLEX:
        return v.as.complex_parts[0] != 0 || v.as.complex_parts[1] != 0;
    case VALUE_STRING:
    case VALUE_BYTES:
    case VALUE_LIST:
        return v.len > 0;
    case VALUE_MAP:
        return v.as.map->len > 0;
    case VALUE_OBJECT:
        return !v.is_nil;
    }
    return false;
}

const char *value_type_name(Value v)
{
    return v.kind == VALUE_NIL ? "<nil>" : v.type->name;
}

const char *value_kind_name(Value v)
{
    return v.kind == VALUE_NIL ? "invalid" : v.type->kind_name;
}

void value_check_depth(int depth)
{
    if (depth > VALUE_MAX_DEPTH)
        guard_fail("a value is nested more than %d deep, or a map contains itself",
                   VALUE_MAX_DEPTH);
}

/* Shared subtrees let a small value stand for a huge one, so comparing counts its work. */
typedef struct {
    Arena *arena;
    size_t visits;
} Comparison;

static bool equal(Comparison *c, const Value *a, const Value *b, int depth);

static bool equal_items(Comparison *c, const Value *a, const Value *b, size_t count, int depth)
{
    for (size_t i = 0; a != b && i < count; i++)
        if (!equal(c, &a[i], &b[i], depth + 1))
            return false;
    return true;
}

static bool equal_maps(Comparison *c, const ValueMap *a, const ValueMap *b, int depth)
{
    if (a->len != b->len)
        return false;
    for (size_t i = 0; a != b && i < a->len; i++) {
        const ValueEntry *entry = &a->entries[i];
        const Value *other = value_map_get_hashed(b, entry->key, entry->hash);
        if (!other || !equal(c, &entry->value, other, depth + 1))
            return false;
    }
    return true;
}

static bool equal(Comparison *c, const Value *a, const Value *b, int depth)
{
    if (a->kind == VALUE_NIL || b->kind == VALUE_NIL)
        return a->kind == b->kind;
    if (a->type != b->type || a->is_nil != b->is_nil)
        return false;
    value_check_depth(depth);
    if (++c->visits > VALUE_MAX_VISITS)
        guard_fail("comparing two values takes more than %d steps", VALUE_MAX_VISITS);
    switch ((ValueKind)a->kind) {
    case VALUE_BOOL:
        return a->as.b == b->as.b;
    case VALUE_FLOAT:
        return a->as.f == b->as.f;
    case VALUE_COMPLEX:
        return a->as.complex_parts[0] == b->as.complex_parts[0] &&
               a->as.complex_parts[1] == b->as.complex_parts[1];
    case VALUE_STRING:
    case VALUE_BYTES:
        c->visits += a->len == b->len ? a->len / 1024 : 0;
        return str_eq(value_str(*a), value_str(*b));
    case VALUE_LIST:
        return a->len == b->len && equal_items(c, a->as.items, b->as.items, a->len, depth);
    case VALUE_MAP:
        return equal_maps(c, a->as.map, b->as.map, depth);
    case VALUE_OBJECT:
        if (a->is_nil || a->as.object == b->as.object)
            return true;
        if (a->type->field_count == 0 && a->type->string)
            return str_eq(a->type->string(c->arena, *a), b->type->string(c->arena, *b));
        return equal_items(c, a->as.object->fields, b->as.object->fields, a->type->field_count,
                           depth);
    default:
        return a->as.u == b->as.u;
    }
}

bool value_deep_equal_counted(Arena *arena, Value a, Value b, size_t *visits)
{
    Comparison comparison = {.arena = arena};
    bool same = equal(&comparison, &a, &b, 0);
    *visits += comparison.visits;
    return same;
}

bool value_deep_equal(Arena *arena, Value a, Value b)
{
    return value_deep_equal_counted(arena, a, b, &(size_t){0});
}

static void copy_below(Arena *arena, Value *v, int depth)
{
    value_check_depth(depth);
    if (v->kind == VALUE_MAP) {
        v->as.map = value_map_copy(arena, v->as.map);
        for (size_t i = 0; i < v->as.map->len; i++)
            if (v->as.map->entries[i].value.kind >= VALUE_LIST)
                copy_below(arena, &v->as.map->entries[i].value, depth + 1);
    } else if (v->kind == VALUE_LIST && v->len) {
        Value *items = arena_copy(arena, v->as.items, v->len * sizeof *items);
        for (size_t i = 0; i < v->len; i++)
            copy_below(arena, &items[i], depth + 1);
        v->as.items = items;
    }
}

Value value_deep_copy(Arena *arena, Value v)
{
    copy_below(arena, &v, 0);
    return v;
}

void list_push(Arena *arena, ListBuilder *list, Value item)
{
    VEC_PUSH(arena, list, item);
}
