/* Children wait on one stack until their collection closes; then they are copied out at their
 * final size, so the tree holds no slack. */
#include "syntax/yaml/tree.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/core/bytes.h"
#include "base/core/encoding.h"
#include "base/core/guard.h"
#include "syntax/yaml/scalar.h"

enum { NARROW_MAP = 24 };

typedef struct {
    Node node;
    uint64_t nodes, bytes;
    size_t height;
    bool complete;
} Anchor;

/* A map's pairs while its keys are being made unique. */
typedef struct {
    Pair *pairs;
    size_t len;
    bool wide;
    Map index;   /* when wide: key to pair */
    Map written; /* when merging: the keys that the map itself has */
} Pairs;

bool tree_fail(Tree *t, Span at, Str problem)
{
    t->problem = problem;
    t->problem_at = at;
    return false;
}

static void check_depth(size_t depth)
{
    if (depth > YAML_DEPTH_LIMIT)
        guard_fail("its YAML nests deeper than the limit of %d levels", YAML_DEPTH_LIMIT);
}

static void raise_parent(Tree *t, size_t height)
{
    if (t->open.len) {
        OpenCollection *parent = &t->open.items[t->open.len - 1];
        parent->height = MAX(parent->height, height);
    }
}

static Anchor *define_anchor(Tree *t, Str name)
{
    Anchor *anchor = NEW(t->scratch, Anchor);
    map_put(t->scratch, &t->anchors, str_copy(t->scratch, name), anchor);
    return anchor;
}

static bool expects_key(const Tree *t)
{
    const Node *parent = tree_parent(t);
    return node_is_map(parent) && (t->pending.items + t->pending.len - parent) % 2 == 1;
}

/* A standard tag insists on a type; any other leaves the text a string. */
static bool apply_tag(Tree *t, Node *node, Str tag)
{
    static const char *const names[] = {"null", "bool", "int", "float"};
    Str name = str_strip_prefix(tag, S("tag:yaml.org,2002:")), text = {node->text, node->len};
    node->kind = NODE_STRING;
    if (name.len < tag.len && str_is(name, "binary")) {
        if (!base64_decode(t->arena, text, &text, NULL))
            return tree_fail(t, node->span, S("!!binary value contains invalid base64 data"));
        node->text = text.len ? text.ptr : "";
        node->len = (uint32_t)text.len;
    }
    for (NodeKind kind = NODE_NULL; name.len < tag.len && kind <= NODE_FLOAT; kind++) {
        if (!str_is(name, names[kind]))
            continue;
        NodeKind found = scalar_resolve(text).kind;
        if (found != kind && !(kind == NODE_FLOAT && found == NODE_INT))
            return tree_fail(
                t, node->span,
                str_format(t->arena, "cannot decode this value as a !!%s", names[kind]));
        node->kind = kind;
    }
    return true;
}

bool tree_scalar(Tree *t, Str tag, Str anchor)
{
    Node *node = &t->pending.items[t->pending.len];
    node->kind = NODE_STRING;
    if (tag.len && !apply_tag(t, node, tag))
        return false;
    Str text = {node->text, node->len};
    if (!tag.len && node->style == STYLE_PLAIN && !scalar_is_surely_string(text)) {
        Scalar scalar = scalar_resolve(text);
        if (!isfinite(scalar.real) && !expects_key(t))
            return tree_fail(t, node->span, S("infinity and NaN cannot be turned into JSON"));
        node->kind = scalar.kind;
    }
    if (anchor.len)
        *define_anchor(t, anchor) = (Anchor){*node, 1, node->len, 0, true};
    t->bytes += node->len;
    t->nodes++;
    t->pending.len++;
    return true;
}

bool tree_alias(Tree *t, Span at, Str name)
{
    const Anchor *anchor = map_get(&t->anchors, name);
    /* The name is left out, since it may be a password that lacks its quotes: `token: *x7Kq`. */
    if (!anchor || !anchor->complete)
        return tree_fail(
            t, at, anchor ? S("anchor value contains itself") : S("unknown anchor referenced"));
    t->nodes += anchor->nodes + 1;
    t->aliased_nodes += anchor->nodes;
    if (t->nodes > 1000 && t->aliased_nodes * 100 > t->nodes * 99)
        return tree_fail(t, at, S("document contains excessive aliasing"));
    if (t->aliased_nodes > YAML_ALIAS_NODE_LIMIT)
        guard_fail("its YAML aliases stand for more than the limit of %d nodes",
                   YAML_ALIAS_NODE_LIMIT);
    t->bytes += anchor->bytes;
    t->aliased_bytes += anchor->bytes;
    if (t->aliased_bytes > YAML_ALIAS_BYTE_LIMIT)
        guard_fail("its YAML aliases stand for more than the limit of %d MiB",
                   YAML_ALIAS_BYTE_LIMIT >> 20);
    check_depth(t->open.len + anchor->height);
    raise_parent(t, anchor->height);

    Node node = anchor->node;
    node.span = at;
    VEC_PUSH(t->scratch, &t->pending, node);
    return true;
}

void tree_open(Tree *t, Str anchor)
{
    check_depth(t->open.len + 1);
    if (anchor.len) {
        anchor = str_copy(t->scratch, anchor);
        define_anchor(t, anchor);
    }
    VEC_PUSH(t->scratch, &t->open,
             (OpenCollection){++t->pending.len, anchor, t->nodes++, t->bytes});
}

/* The shortest text that reads back as the same 32-bit float, in Go's %g form. */
static Str float_key(Arena *a, double value)
{
    float narrow = (float)value;
    if (!isfinite(narrow))
        return isnan(narrow) ? S(".nan") : narrow < 0 ? S("-.inf") : S(".inf");
    for (int digits = 1;; digits++) {
        Str text = str_format(a, "%.*e", digits - 1, narrow);
        if (strtof(text.ptr, NULL) != narrow)
            continue;
        int exponent = (int)strtol(strchr(text.ptr, 'e') + 1, NULL, 10);
        if (exponent < -4 || exponent >= 6)
            return text;
        return str_format(a, "%.*f", MAX(digits - 1 - exponent, 0), narrow);
    }
}

static bool make_string_key(Tree *t, Node *key)
{
    if (!node_is_scalar(key))
        return tree_fail(t, key->span,
                         str_format(t->arena, "invalid map key: it is %s", node_kind_name(key)));
    Scalar scalar = scalar_resolve(node_text(key));
    Str text = key->kind == NODE_BOOL  ? (scalar.boolean ? S("true") : S("false"))
               : key->kind == NODE_INT ? str_format(t->arena, "%" PRId64, scalar.integer)
                                       : float_key(t->arena, scalar.real);
    key->kind = NODE_STRING;
    key->text = text.ptr;
    key->len = (uint32_t)text.len;
    return true;
}

/* Adds the pair, or replaces the one with its key; then `*lost`, if given, receives that one. */
static bool put_pair(Tree *t, Pairs *map, const Pair *pair, Pair *lost)
{
    Str key = {pair->key.text, pair->key.len};
    Pair *slot = map->pairs, *end = map->pairs + map->len;
    if (map->wide) {
        MapEntry *entry = map_entry(t->scratch, &map->index, key);
        slot = entry->value = entry->value ? entry->value : end;
    } else {
        while (slot < end && !str_eq((Str){slot->key.text, slot->key.len}, key))
            slot++;
    }
    if (slot == end)
        map->len++;
    else if (lost)
        *lost = *slot;
    *slot = *pair;
    return slot != end;
}

static bool is_merge(const Node *key)
{
    return key->len == 2 && key->style == STYLE_PLAIN && str_is(node_text(key), "<<");
}

/* Merged keys replace those written above them; in a list of maps, the first wins. With no
 * `map`, this only counts. */
static bool merge(Tree *t, Pairs *map, const Node *value, size_t *count)
{
    for (size_t i = node_is_list(value) ? value->len : 1; i-- > 0;) {
        const Node *from = node_is_list(value) ? &value->items[i] : value;
        if (!node_is_map(from))
            return tree_fail(t, from->span,
                             S("map merge requires map or sequence of maps as the value"));
        *count += from->len;
        for (size_t j = 0; map && j < from->len; j++)
            put_pair(t, map, &from->pairs[j], NULL);
    }
    return true;
}

static void share_key(YamlKeyCache *cache, Node *key)
{
    const unsigned char *text = (const unsigned char *)key->text;
    size_t hash = key->len * 31u + text[0] * 7u + text[key->len / 2] * 3u + text[key->len - 1];
    Str *slots = cache->slots[hash % COUNT(cache->slots)];
    for (size_t i = 0; i < COUNT(cache->slots[0]); i++) {
        if (slots[i].len == key->len && bytes_equal(slots[i].ptr, key->text, key->len)) {
            key->text = slots[i].ptr;
            return;
        }
    }
    slots[1] = slots[0];
    slots[0] = (Str){key->text, key->len};
}

/* The usual map: narrow, with no key twice. False for any other. */
static bool take_distinct_pairs(Node *node, Pair *pairs, const Node *children, size_t count)
{
    uint16_t classes = 0;
    if (count / 2 > NARROW_MAP)
        return false;
    for (size_t i = 0; i < count; i += 2) {
        Str key = {children[i].text, children[i].len};
        for (size_t j = 0; (classes & node_key_class(key)) && j < i; j += 2)
            if (str_eq((Str){children[j].text, children[j].len}, key))
                return false;
        classes |= node_key_class(key);
        pairs[i / 2].key = children[i];
        pairs[i / 2].value = children[i + 1];
    }
    node->pairs = pairs;
    node->len = (uint32_t)(count / 2);
    node->lacks = (uint16_t)~classes;
    return true;
}

static bool close_map(Tree *t, Node *node, Node *children, size_t count)
{
    size_t room = count / 2;
    bool merges = false;
    for (size_t i = 0; i < count; i += 2) {
        if (children[i].kind != NODE_STRING && !make_string_key(t, &children[i]))
            return false;
        if (t->keys && children[i].len)
            share_key(t->keys, &children[i]);
        if (is_merge(&children[i]) && (merges = true, !merge(t, NULL, &children[i + 1], &room)))
            return false;
    }

    Pair *pairs = arena_bytes(t->arena, room * sizeof(Pair));
    if (!merges && take_distinct_pairs(node, pairs, children, count))
        return true;
    Pairs map = {pairs, .wide = room > NARROW_MAP};
    for (size_t i = 0; i < count; i += 2) {
        Pair pair = {children[i], children[i + 1]}, lost;
        if (merges && is_merge(&pair.key)) {
            merge(t, &map, &pair.value, &room);
            continue;
        }
        bool replaced = put_pair(t, &map, &pair, &lost);
        bool first = merges && map_add(t->scratch, &map.written, node_text(&pair.key));
        if (replaced && !first)
            VEC_PUSH(t->arena, &t->duplicates, (YamlDuplicate){lost, pair});
    }
    node->pairs = map.pairs;
    node->len = (uint32_t)map.len;
    return true;
}

bool tree_close(Tree *t, uint32_t end)
{
    const OpenCollection *open = &t->open.items[--t->open.len];
    Node *children = &t->pending.items[open->first], *node = children - 1;
    size_t count = t->pending.len - open->first;
    node->span.end = node->style == STYLE_FLOW || !count ? end : children[count - 1].span.end;
    node->span.end = MAX(node->span.end, node->span.start);

    if (node->kind == NODE_LIST) {
        node->items = arena_copy(t->arena, children, count * sizeof *children);
        node->len = (uint32_t)count;
    } else if (!close_map(t, node, children, count)) {
        return false;
    }
    /* A child may have taken the name since, and then keeps it. */
    Anchor *anchor = open->anchor.len ? map_get(&t->anchors, open->anchor) : NULL;
    if (anchor && !anchor->complete)
        *anchor = (Anchor){*node, t->nodes - open->nodes_before, t->bytes - open->bytes_before,
                           open->height + 1, true};
    raise_parent(t, open->height + 1);
    t->pending.len = open->first;
    return true;
}

YamlDocument tree_finish(Tree *t)
{
    const Node *root = arena_copy(t->arena, &t->pending.items[0], sizeof *root);
    YamlDocument document = {root, root->span, t->duplicates.items, t->duplicates.len};
    t->pending.len = 0;
    *t = (Tree){t->arena, t->scratch, t->pending, t->open, .keys = t->keys};
    return document;
}
