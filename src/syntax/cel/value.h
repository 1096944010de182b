/* The values of CEL, the Common Expression Language. They are small, and never change once made.
 * Besides an error, a value may be unknown: the server would know it, and we do not. */
#ifndef PREFLIGHT_SYNTAX_CEL_VALUE_H
#define PREFLIGHT_SYNTAX_CEL_VALUE_H

#include "base/core/map.h"
#include "syntax/time/datetime.h"
#include "syntax/yaml/node.h"

typedef enum {
    CEL_NULL,
    CEL_BOOL,
    CEL_INT,
    CEL_UINT,
    CEL_DOUBLE,
    CEL_STRING,
    CEL_BYTES,
    CEL_LIST,
    CEL_MAP,
    CEL_TIMESTAMP,
    CEL_DURATION,
    CEL_OPTIONAL,
    CEL_TYPE,
    CEL_OPAQUE, /* of a library: a URL, a quantity */
    CEL_ERROR,
    CEL_UNKNOWN,
} CelKind;

typedef struct CelList CelList;
typedef struct CelMap CelMap;

typedef struct {
    const char *name;
    char letter; /* stands for the type in a signature; see function.h */
    int (*compare)(const void *a, const void *b);
} CelOpaqueType;

typedef struct CelValue {
    CelKind kind;
    const Node *origin; /* where to point in a manifest; may be NULL */
    union {
        bool truth;
        int64_t integer; /* also a duration, in nanoseconds */
        uint64_t natural;
        double real;
        Str text; /* also a type's name, and the reason of an error or an unknown */
        const CelList *list;
        const CelMap *map;
        struct {
            int64_t seconds;
            int32_t nanos;
            int32_t offset; /* of the zone that it was written in, in seconds */
        } time;
        const struct CelValue *content; /* of an optional; NULL for none */
        struct {
            const CelOpaqueType *type;
            const void *data;
        } opaque;
    };
} CelValue;

struct CelList {
    CelValue *items;
    size_t len, cap;
    Str why_open;                 /* if not empty, the list may have more items, at any place */
    const CelValue *further_item; /* what each of those is like; may be NULL */
    /* Kubernetes' list types `set` and `map`: order does not count, and `+` merges. */
    bool is_unordered;
    const Node *merge_keys; /* of the type `map`: the fields that name an item */
};

typedef struct {
    CelValue key, value;
    bool may_be_absent; /* then `value` is unknown */
} CelEntry;

struct CelMap {
    Map entries;       /* of CelEntry */
    Str why_open;      /* if not empty, the map may have any other key */
    Str why_uncounted; /* set by cel_map_put_doubt */
    bool has_escapes;  /* `a__dash__b` selects the key `a-b` */
};

/* clang-format off */
static inline CelValue cel_null(void) { return (CelValue){.kind = CEL_NULL}; }
static inline CelValue cel_bool(bool truth) { return (CelValue){CEL_BOOL, .truth = truth}; }
static inline CelValue cel_int(int64_t i) { return (CelValue){CEL_INT, .integer = i}; }
static inline CelValue cel_uint(uint64_t u) { return (CelValue){CEL_UINT, .natural = u}; }
static inline CelValue cel_double(double d) { return (CelValue){CEL_DOUBLE, .real = d}; }
static inline CelValue cel_string(Str s) { return (CelValue){CEL_STRING, .text = s}; }
static inline CelValue cel_bytes(Str s) { return (CelValue){CEL_BYTES, .text = s}; }
static inline CelValue cel_type(Str name) { return (CelValue){CEL_TYPE, .text = name}; }
static inline CelValue cel_list(const CelList *l) { return (CelValue){CEL_LIST, .list = l}; }
static inline CelValue cel_map(const CelMap *m) { return (CelValue){CEL_MAP, .map = m}; }
static inline CelValue cel_duration(int64_t ns) { return (CelValue){CEL_DURATION, .integer = ns}; }
static inline CelValue cel_none(void) { return (CelValue){CEL_OPTIONAL, .content = NULL}; }
/* The reason is printed, so it must hold none of the user's values. */
static inline CelValue cel_error(Str why) { return (CelValue){CEL_ERROR, .text = why}; }
/* The reason completes "the result depends on". */
static inline CelValue cel_unknown(Str what) { return (CelValue){CEL_UNKNOWN, .text = what}; }
/* clang-format on */

CelValue cel_some(Arena *a, CelValue content);
/* Copies `size` bytes of `data`. */
CelValue cel_opaque(Arena *a, const CelOpaqueType *type, const void *data, size_t size);
/* An error outside the years 1 to 9999. */
CelValue cel_timestamp(Time time);
Time cel_time(CelValue timestamp);
CelValue cel_list_of_strings(Arena *a, const StrVec *strings);

/* An error or an unknown. */
static inline bool cel_is_fault(CelValue v)
{
    return v.kind == CEL_ERROR || v.kind == CEL_UNKNOWN;
}

static inline bool cel_is_true(CelValue v)
{
    return v.kind == CEL_BOOL && v.truth;
}

static inline bool cel_is_false(CelValue v)
{
    return v.kind == CEL_BOOL && !v.truth;
}

static inline bool cel_is_number(CelValue v)
{
    return v.kind == CEL_INT || v.kind == CEL_UINT || v.kind == CEL_DOUBLE;
}

/* As `type()` names it. */
Str cel_type_name(CelValue v);
/* `string(v)`; may be an error. */
CelValue cel_to_string(Arena *a, CelValue v);
/* The number as an int, if it is whole and fits. */
bool cel_whole_number(CelValue v, int64_t *out);
/* Why the size of a list or a map is not known; empty if it is. */
Str cel_why_uncounted(CelValue collection);

/* Numbers that are equal are one key. False, adding nothing, if `key` can be no key. */
bool cel_map_put(Arena *a, CelMap *map, CelValue key, CelValue value);
/* For a key that may be there or not. */
void cel_map_put_doubt(Arena *a, CelMap *map, Str key, Str why);
const CelEntry *cel_map_find(Arena *a, const CelMap *map, CelValue key);

static inline void cel_map_set(Arena *a, CelMap *map, Str key, CelValue value)
{
    cel_map_put(a, map, cel_string(key), value);
}

static inline const CelEntry *cel_map_field(const CelMap *map, Str key)
{
    return map_get(&map->entries, key);
}

static inline const CelEntry *cel_map_entry(const CelMap *map, size_t index)
{
    return map->entries.items[index].value;
}

#endif
