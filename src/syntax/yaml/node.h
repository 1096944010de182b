/* The read-only tree of a YAML or JSON document. Every accessor takes NULL and nodes of the
 * wrong kind, and answers "nothing", so checks can chain them. */
#ifndef PREFLIGHT_SYNTAX_YAML_NODE_H
#define PREFLIGHT_SYNTAX_YAML_NODE_H

#include "base/core/source.h"

/* Scalars are typed as Kubernetes and Helm type them (YAML 1.1: `on`, `0755`, `1e3`). */
typedef enum {
    NODE_NULL,
    NODE_BOOL,
    NODE_INT,
    NODE_FLOAT,
    NODE_STRING,
    NODE_LIST,
    NODE_MAP
} NodeKind;

typedef enum {
    STYLE_PLAIN, /* also a block list or map */
    STYLE_QUOTED,
    STYLE_BLOCK_SCALAR,
    STYLE_FLOW,
} NodeStyle;

typedef struct Node Node;
typedef struct Pair Pair;

struct Node {
    Span span; /* an absent value has an empty span after its colon */
    union {
        const char *text; /* scalars, as written, with quotes and escapes resolved */
        const Node *items;
        const Pair *pairs;
    };
    uint32_t len;  /* bytes, items or pairs */
    uint8_t kind;  /* NodeKind */
    uint8_t style; /* NodeStyle */
    /* Of a map: the node_key_class of keys that it is known to lack. Most look-ups are for an
     * absent key, and this answers them without fetching the pairs. Zero is always right. */
    uint16_t lacks;
};

/* Keys are unique strings, in the order written: aliases and `<<` are resolved, of two equal keys
 * the last stands, and a key such as `on` or `0755` reads "true" or "493", as in Kubernetes. */
struct Pair {
    Node key, value;
};

static inline bool node_is_map(const Node *n)
{
    return n && n->kind == NODE_MAP;
}

static inline bool node_is_list(const Node *n)
{
    return n && n->kind == NODE_LIST;
}

static inline bool node_is_string(const Node *n)
{
    return n && n->kind == NODE_STRING;
}

/* Absent or null. */
static inline bool node_is_null(const Node *n)
{
    return !n || n->kind == NODE_NULL;
}

static inline bool node_is_scalar(const Node *n)
{
    return n && n->kind != NODE_NULL && n->kind < NODE_LIST;
}

/* A scalar's text, whatever its type; empty for null, lists and maps. */
static inline Str node_text(const Node *n)
{
    return node_is_scalar(n) ? (Str){n->text, n->len} : (Str){0};
}

/* Items or pairs. */
static inline size_t node_count(const Node *n)
{
    return n && n->kind >= NODE_LIST ? n->len : 0;
}

static inline const Node *node_item(const Node *list, size_t index)
{
    return node_is_list(list) && index < list->len ? &list->items[index] : NULL;
}

static inline const Pair *node_pair_at(const Node *map, size_t index)
{
    return node_is_map(map) && index < map->len ? &map->pairs[index] : NULL;
}

/* These declare `item` (const Node *) or `pair` (const Pair *). The node is evaluated twice. */
#define NODE_EACH_ITEM(item, list)                                       \
    for (const Node *item = node_item((list), 0),                        \
                    *item##_end = item ? item + node_count(list) : NULL; \
         item != item##_end; item++)
#define NODE_EACH_PAIR(pair, map)                                       \
    for (const Pair *pair = node_pair_at((map), 0),                     \
                    *pair##_end = pair ? pair + node_count(map) : NULL; \
         pair != pair##_end; pair++)

/* One of sixteen bits; a constant for a literal. */
static inline uint16_t node_key_class(Str key)
{
    size_t ends =
        key.len ? (unsigned char)key.ptr[0] + 2u * (unsigned char)key.ptr[key.len - 1] : 0;
    return (uint16_t)(1u << (ends + 5 * key.len) % 16);
}

/* A linear search: index a wide map yourself before looking up many keys. */
const Pair *node_pair(const Node *map, Str key);

static inline const Node *node_find(const Node *map, Str key)
{
    const Pair *pair = node_pair(map, key);
    return pair ? &pair->value : NULL;
}

static inline const Node *node_get(const Node *map, const char *key)
{
    return node_find(map, str_from(key));
}

/* Follows keys joined by dots: "spec.template.spec". */
const Node *node_at(const Node *map, const char *path);
const Pair *node_pair_at_path(const Node *map, const char *path);

static inline Str node_text_at(const Node *map, const char *path)
{
    return node_text(node_at(map, path));
}

/* False, leaving `*out`, unless the node has that type. A float with a whole value is an int,
 * as it is once Kubernetes has turned the YAML into JSON; an int is a float. */
bool node_bool(const Node *n, bool *out);
bool node_int(const Node *n, int64_t *out);
bool node_float(const Node *n, double *out);
bool node_is_true(const Node *n);

/* The same data, whatever the style or the order of keys. NULL equals null. */
bool node_equal(const Node *a, const Node *b);
/* "a string", "a list", "null"... for messages. */
const char *node_kind_name(const Node *n);

#endif
