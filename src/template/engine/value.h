/* The values that templates compute with: Go's, with their Go types kept apart. */
#ifndef TEMPLATE_VALUE_H
#define TEMPLATE_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/core/arena.h"
#include "base/core/str.h"

/* Past these, a walk over a value unwinds (guard_fail). */
enum {
    VALUE_MAX_DEPTH = 1000,      /* a map can be made to contain itself */
    VALUE_MAX_VISITS = 10000000, /* values in one deep comparison */
};

typedef struct Value Value;
typedef struct ValueMap ValueMap;
typedef struct GoObject GoObject;
typedef struct GoType GoType;
typedef struct Lineage Lineage;
typedef struct Function Function;

typedef enum {
    VALUE_NIL,
    VALUE_BOOL,
    VALUE_INT,     /* int, int64, time.Duration, ... */
    VALUE_UINT,    /* uint8, uint32, uint64, ... */
    VALUE_FLOAT,   /* float64 */
    VALUE_COMPLEX, /* only from a constant such as 1i */
    VALUE_STRING,  /* string, json.Number, ... */
    VALUE_BYTES,   /* []byte; value_str reads it */
    VALUE_LIST,    /* any other slice; never changed once built */
    VALUE_MAP,     /* string keys; shared by reference, as in Go */
    VALUE_OBJECT,  /* a struct or a pointer to one */
} ValueKind;

/* Passed by value. A zeroed Value is nil. */
struct Value {
    uint8_t kind; /* a ValueKind */
    bool is_nil;  /* a nil slice, map or pointer: empty, but `null` in JSON and YAML */
    uint32_t len; /* of a string, bytes or a list */
    const GoType *type;
    union {
        bool b;
        int64_t i;
        uint64_t u;
        double f;
        const double *complex_parts; /* real, imaginary */
        const char *text;
        const Value *items;
        ValueMap *map; /* never NULL */
        const GoObject *object;
    } as;
    const Lineage *lineage; /* NULL when unknown; functions copy it along and never look */
};

typedef struct {
    const char *name; /* as a template spells it */
    const char *json; /* its key in JSON and YAML; NULL for `name`, "-" for none */
    bool omit_empty;
} GoField;

/* A Go type. Types are static constants, compared by address; any module may define more. */
struct GoType {
    const char *name;      /* what %T and typeOf print: "[]string", "chartutil.Values" */
    const char *kind_name; /* what kindOf prints: "slice", "map", "struct", "ptr" */
    ValueKind kind;
    const GoType *element;    /* of a slice or a map */
    const GoType *underlying; /* of a named slice or map: the plain type it may be passed as */
    const GoField *fields;    /* of a struct */
    size_t field_count;
    const Function *methods; /* the receiver arrives in Call.receiver */
    size_t method_count;
    Str (*string)(Arena *arena, Value self);    /* its String method, which fmt uses */
    Value (*marshal)(Arena *arena, Value self); /* the plain value that its MarshalJSON writes */
    /* For an object that stands in for a costly value (.Files): its methods run on the stand-in,
     * and a field chain that ends on it, or goes on with another name, gets this instead. */
    Value (*resolve)(Arena *arena, Value self);
};

struct GoObject {
    const Value *fields; /* one for each of the type's fields */
    const void *data;    /* whatever else its methods need */
};

extern const GoType go_any; /* interface {}: only for parameters and elements */
extern const GoType go_bool, go_int, go_int32, go_int64, go_uint8, go_uint32, go_uint64;
extern const GoType go_float64, go_complex128, go_string, go_bytes;
extern const GoType go_list;        /* []interface {} */
extern const GoType go_string_list; /* []string */
extern const GoType go_int_list;    /* []int */
extern const GoType go_list_list;   /* [][]interface {} */
extern const GoType go_map;         /* map[string]interface {} */
extern const GoType go_string_map;  /* map[string]string */

static inline Value value_nil(void)
{
    return (Value){.kind = VALUE_NIL};
}

static inline Value value_bool(bool b)
{
    return (Value){.kind = VALUE_BOOL, .type = &go_bool, .as.b = b};
}

static inline Value value_int(int64_t i)
{
    return (Value){.kind = VALUE_INT, .type = &go_int, .as.i = i};
}

static inline Value value_int64(int64_t i)
{
    return (Value){.kind = VALUE_INT, .type = &go_int64, .as.i = i};
}

static inline Value value_uint(const GoType *type, uint64_t u)
{
    return (Value){.kind = VALUE_UINT, .type = type, .as.u = u};
}

static inline Value value_float(double f)
{
    return (Value){.kind = VALUE_FLOAT, .type = &go_float64, .as.f = f};
}

/* Borrows the bytes. */
static inline Value value_string(Str s)
{
    return (Value){
        .kind = VALUE_STRING, .len = (uint32_t)s.len, .type = &go_string, .as.text = s.ptr};
}

static inline Value value_bytes(Str s)
{
    return (Value){
        .kind = VALUE_BYTES, .len = (uint32_t)s.len, .type = &go_bytes, .as.text = s.ptr};
}

/* Borrows the items. Read them as list.as.items[0 .. list.len). */
static inline Value value_list(const GoType *type, const Value *items, size_t count)
{
    return (Value){.kind = VALUE_LIST, .len = (uint32_t)count, .type = type, .as.items = items};
}

static inline Value value_map(const GoType *type, ValueMap *map)
{
    return (Value){.kind = VALUE_MAP, .type = type, .as.map = map};
}

static inline Value value_object(const GoType *type, const GoObject *object)
{
    return (Value){.kind = VALUE_OBJECT, .type = type, .as.object = object};
}

/* The text of a string or of bytes. */
static inline Str value_str(Value v)
{
    return (Str){v.as.text, v.len};
}

/* Go's zero value of `type`: "", 0, a nil slice, a nil map, a nil pointer; nil for go_any. */
Value value_zero(Arena *arena, const GoType *type);

/* What `if` sees. */
bool value_truth(Value v);

/* What %T prints, "<nil>" for nil; and reflect's Kind, "invalid" for nil. */
const char *value_type_name(Value v);
const char *value_kind_name(Value v);

/* reflect.DeepEqual: types count, so int 1 differs from float64 1. */
bool value_deep_equal(Arena *arena, Value a, Value b);
/* The same, adding the number of values compared to `*visits`. */
bool value_deep_equal_counted(Arena *arena, Value a, Value b, size_t *visits);

/* Copies every map and list below `v`. Strings, objects and lineage are shared. */
Value value_deep_copy(Arena *arena, Value v);

/* For any recursion over values: unwinds when `depth` is past VALUE_MAX_DEPTH. */
void value_check_depth(int depth);

/* Builds a list of unknown length. Start from {0}. */
typedef struct {
    Value *items;
    size_t len, cap;
} ListBuilder;

void list_push(Arena *arena, ListBuilder *list, Value item);

/* With no items it is an empty list; set `is_nil` where Go would return a nil slice. */
static inline Value list_finish(const GoType *type, const ListBuilder *list)
{
    return value_list(type, list->items, list->len);
}

typedef struct {
    Str key;
    uint32_t hash;
    Value value;
} ValueEntry;

/* entries[0 .. len) may be read directly when order does not matter. The rest is private. */
struct ValueMap {
    ValueEntry *entries;
    uint32_t len, cap;
    uint32_t *slots; /* hash index; NULL while the map is small */
    uint32_t slot_mask;
    bool unsorted; /* entries are not in byte order of their keys */
    bool shared;   /* outlives a render: see journal.h */
};

uint32_t value_hash_key(Str key);

ValueMap *value_map_new(Arena *arena, size_t capacity);

/* One level only. */
ValueMap *value_map_copy(Arena *arena, const ValueMap *map);

/* NULL when absent. The pointer holds until the map next changes. */
const Value *value_map_get(const ValueMap *map, Str key);
const Value *value_map_get_hashed(const ValueMap *map, Str key, uint32_t hash);

/* For maps that the caller made. A function that changes a map it was GIVEN uses call_map_set and
 * call_map_delete (function.h). The key's bytes are borrowed. Deleting reorders the entries. */
void value_map_put(Arena *arena, ValueMap *map, Str key, Value value);
bool value_map_remove(ValueMap *map, Str key);

/* A snapshot of the map->len entries in byte order of their keys; later changes do not touch it. */
const ValueEntry *value_map_sorted(Arena *arena, const ValueMap *map);

#endif
