/* Look-ups and comparisons on Node trees. */
#include "syntax/yaml/node.h"

#include <math.h>

#include "base/core/bytes.h"
#include "base/core/map.h"
#include "syntax/yaml/scalar.h"

enum { NARROW_MAP = 32 };

const Pair *node_pair(const Node *map, Str key)
{
    if (!map || (map->lacks & node_key_class(key)))
        return NULL;
    NODE_EACH_PAIR (pair, map)
        if (pair->key.len == key.len && bytes_equal(pair->key.text, key.ptr, key.len))
            return pair;
    return NULL;
}

const Pair *node_pair_at_path(const Node *map, const char *path)
{
    const Pair *pair = NULL;
    for (const char *end; map && *path; path = end + (*end == '.'), map = &pair->value) {
        for (end = path; *end && *end != '.'; end++)
            ;
        if (!(pair = node_pair(map, (Str){path, (size_t)(end - path)})))
            return NULL;
    }
    return pair;
}

const Node *node_at(const Node *map, const char *path)
{
    const Pair *pair = node_pair_at_path(map, path);
    return pair ? &pair->value : NULL;
}

bool node_bool(const Node *n, bool *out)
{
    if (!n || n->kind != NODE_BOOL)
        return false;
    *out = scalar_resolve(node_text(n)).boolean;
    return true;
}

bool node_is_true(const Node *n)
{
    bool value;
    return node_bool(n, &value) && value;
}

static bool is_number(const Node *n)
{
    return n && (n->kind == NODE_INT || n->kind == NODE_FLOAT);
}

bool node_int(const Node *n, int64_t *out)
{
    if (!is_number(n))
        return false;
    Scalar number = scalar_resolve(node_text(n));
    if (number.kind == NODE_FLOAT &&
        !(number.real == floor(number.real) && fabs(number.real) < 0x1p63))
        return false;
    *out = number.kind == NODE_INT ? number.integer : (int64_t)number.real;
    return true;
}

bool node_float(const Node *n, double *out)
{
    if (is_number(n))
        *out = scalar_resolve(node_text(n)).real;
    return is_number(n);
}

static bool maps_equal(const Node *a, const Node *b)
{
    Scratch scratch;
    Arena *arena = scratch_open(&scratch);
    Map index = {0};
    for (size_t i = 0; b->len > NARROW_MAP && i < b->len; i++)
        map_put(arena, &index, node_text(&b->pairs[i].key), &b->pairs[i].value);

    bool equal = true;
    for (size_t i = 0; equal && i < a->len; i++) {
        Str key = node_text(&a->pairs[i].key);
        const Node *other = index.len ? map_get(&index, key) : node_find(b, key);
        equal = other && node_equal(&a->pairs[i].value, other);
    }
    scratch_close(&scratch);
    return equal;
}

bool node_equal(const Node *a, const Node *b)
{
    if (node_is_null(a) || node_is_null(b))
        return node_is_null(a) && node_is_null(b);
    if (is_number(a) && is_number(b)) {
        Scalar left = scalar_resolve(node_text(a)), right = scalar_resolve(node_text(b));
        return left.real == right.real &&
               (left.kind != right.kind || left.integer == right.integer);
    }
    if (a->kind != b->kind)
        return false;
    if (a->kind == NODE_BOOL)
        return node_is_true(a) == node_is_true(b);
    if (a->kind == NODE_STRING)
        return str_eq(node_text(a), node_text(b));
    if (a->len != b->len)
        return false;
    if (a->kind == NODE_MAP)
        return maps_equal(a, b);
    for (size_t i = 0; i < a->len; i++)
        if (!node_equal(&a->items[i], &b->items[i]))
            return false;
    return true;
}

const char *node_kind_name(const Node *n)
{
    static const char *const names[] = {
        [NODE_NULL] = "null",      [NODE_BOOL] = "a boolean",  [NODE_INT] = "an integer",
        [NODE_FLOAT] = "a number", [NODE_STRING] = "a string", [NODE_LIST] = "a list",
        [NODE_MAP] = "a map"};
    return names[n ? n->kind : NODE_NULL];
}
