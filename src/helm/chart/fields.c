/* The conversions of Helm's YAML-to-struct reader. */
#include "helm/chart/fields.h"

#include "template/engine/format.h"

const Node *fields_find(const Node *map, const char *key)
{
    const Node *exact = node_get(map, key);
    if (exact)
        return exact;
    NODE_EACH_PAIR (pair, map)
        if (str_eq_nocase(node_text(&pair->key), str_from(key)))
            return &pair->value;
    return NULL;
}

static void reject(Fields *f, const Node *node, const char *what, const char *wanted)
{
    if (!f->failed)
        helm_invalid(f->arena, f->error, node->span, "%s is %s, where Helm needs %s", what,
                     node_kind_name(node), wanted);
    f->failed = true;
}

Str fields_scalar_text(Arena *a, const Node *node)
{
    Buf out = {.arena = a};
    int64_t integer;
    double real;
    if (node_is_null(node) || node_is_string(node))
        return node_text(node);
    if (node->kind == NODE_BOOL)
        return node_is_true(node) ? S("true") : S("false");
    if (node->kind == NODE_INT && node_int(node, &integer))
        format_append_int(&out, integer);
    else if (node_float(node, &real))
        format_append_float(&out, real, 'g', -1, 32);
    return buf_str(&out);
}

/* Each takes NULL and null as "not there". `what` names the node in a message. */
static Str fields_text(Fields *f, const Node *node, const char *what)
{
    if (node_is_list(node) || node_is_map(node))
        reject(f, node, what, "a string");
    return fields_scalar_text(f->arena, node);
}

const Node *fields_expect(Fields *f, const Node *node, NodeKind kind, const char *what)
{
    if (node_is_null(node))
        return NULL;
    if (node->kind == kind)
        return node;
    reject(f, node, what, node_kind_name(&(Node){.kind = (uint8_t)kind}));
    return NULL;
}

static const char *quoted(Fields *f, const char *prefix, Str key)
{
    return str_format(f->arena, "%s`%.*s`", prefix, STR_ARG(key)).ptr;
}

Str fields_string(Fields *f, const Node *map, const char *key)
{
    const Node *node = fields_find(map, key);
    if (node_is_null(node) || node_is_scalar(node))
        return fields_scalar_text(f->arena, node);
    return fields_text(f, node, quoted(f, "", str_from(key)));
}

static const Node *field_of_kind(Fields *f, const Node *map, const char *key, NodeKind kind)
{
    const Node *node = fields_find(map, key);
    bool wrong = !node_is_null(node) && node->kind != kind;
    return fields_expect(f, node, kind, wrong ? quoted(f, "", str_from(key)) : key);
}

bool fields_bool(Fields *f, const Node *map, const char *key)
{
    return node_is_true(field_of_kind(f, map, key, NODE_BOOL));
}

StrVec fields_strings(Fields *f, const Node *map, const char *key)
{
    StrVec out = {0};
    const Node *list = field_of_kind(f, map, key, NODE_LIST);
    const char *what = list ? quoted(f, "an item of ", str_from(key)) : key;
    NODE_EACH_ITEM (item, list)
        VEC_PUSH(f->arena, &out, fields_text(f, item, what));
    return out;
}

const Node *fields_string_map(Fields *f, const Node *map, const char *key)
{
    const Node *found = field_of_kind(f, map, key, NODE_MAP);
    NODE_EACH_PAIR (pair, found)
        if (node_is_list(&pair->value) || node_is_map(&pair->value))
            reject(f, &pair->value, quoted(f, "", node_text(&pair->key)), "a string");
    return found;
}
