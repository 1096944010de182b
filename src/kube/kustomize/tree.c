/* A Node has no room for a capacity, so each array here holds the next power of two. */
#include "kube/kustomize/tree.h"

#include "base/core/effort.h"
#include "syntax/yaml/load.h"
#include "syntax/yaml/scalar.h"

Node tree_string(Str text, Span at)
{
    return (Node){at, .text = text.len ? text.ptr : "", .len = (uint32_t)text.len,
                  .kind = NODE_STRING};
}

Node tree_plain(Str text, Span at)
{
    Node node = tree_string(text, at);
    node.kind = (uint8_t)scalar_resolve(text).kind;
    /* Kustomize reads YAML 1.2, in which `yes` and `off` are words. */
    bool is_old_boolean = node.kind == NODE_BOOL && text.len < strlen("true");
    if (is_old_boolean)
        node.kind = NODE_STRING;
    return node;
}

Node tree_empty(NodeKind kind, Span at)
{
    return (Node){at, .kind = (uint8_t)kind};
}

void tree_check_depth(size_t depth)
{
    if (depth > YAML_DEPTH_LIMIT)
        guard_fail("its build nests values more than %d deep", YAML_DEPTH_LIMIT);
}

void tree_spend(size_t steps)
{
    effort_spend(steps, "building it with Kustomize's rules");
}

static size_t capacity_for(size_t count)
{
    size_t capacity = count > 0;
    while (capacity < count)
        capacity *= 2;
    return capacity;
}

static Node copy(Arena *a, const Node *node, size_t *count, size_t depth)
{
    Node result = *node;
    tree_check_depth(depth);
    ++*count;
    result.lacks = 0;
    if (node_is_list(node)) {
        Node *items = arena_bytes(a, capacity_for(node->len) * sizeof *items);
        for (size_t i = 0; i < node->len; i++)
            items[i] = copy(a, &node->items[i], count, depth + 1);
        result.items = items;
    } else if (node_is_map(node)) {
        Pair *pairs = arena_bytes(a, capacity_for(node->len) * sizeof *pairs);
        for (size_t i = 0; i < node->len; i++)
            pairs[i] = (Pair){node->pairs[i].key, copy(a, &node->pairs[i].value, count, depth + 1)};
        result.pairs = pairs;
    }
    return result;
}

Node tree_copy(Arena *a, const Node *node, size_t *count)
{
    size_t unused = 0;
    return copy(a, node, count ? count : &unused, 0);
}

Pair *tree_pair(Node *map, Str key)
{
    enum { WIDE_MAP = 32 };
    if (node_count(map) > WIDE_MAP)
        tree_spend(map->len);
    return (Pair *)node_pair(map, key);
}

Node *tree_find(Node *map, Str key)
{
    Pair *pair = tree_pair(map, key);
    return pair ? &pair->value : NULL;
}

Node *tree_get(Node *map, const char *key)
{
    return tree_find(map, str_from(key));
}

Node *tree_item(Node *list, size_t index)
{
    return (Node *)node_item(list, index);
}

static void *with_room(Arena *a, const void *array, size_t count, size_t size)
{
    if (count < capacity_for(count))
        return (void *)array;
    void *larger = arena_bytes(a, capacity_for(count + 1) * size);
    return count ? memcpy(larger, array, count * size) : larger;
}

Node *tree_add(Arena *a, Node *map, Pair pair)
{
    Pair *pairs = with_room(a, map->pairs, map->len, sizeof *pairs);
    pairs[map->len] = pair;
    map->pairs = pairs;
    return &pairs[map->len++].value;
}

Node *tree_set(Arena *a, Node *map, Str key, Node value)
{
    Pair pair = {tree_string(key, value.span), value}, *old = tree_pair(map, key);
    if (!old)
        return tree_add(a, map, pair);
    *old = pair;
    return &old->value;
}

Node *tree_ensure(Arena *a, Node *map, Str key, NodeKind kind, Span at)
{
    Node *value = tree_find(map, key);
    return node_is_null(value) ? tree_set(a, map, key, tree_empty(kind, at)) : value;
}

void tree_remove(Node *map, Str key)
{
    Pair *pair = tree_pair(map, key);
    if (!pair)
        return;
    map->len--;
    memmove(pair, pair + 1, (size_t)(map->pairs + map->len - pair) * sizeof *pair);
}

Node *tree_insert(Arena *a, Node *list, size_t index, Node item)
{
    Node *items = with_room(a, list->items, list->len, sizeof *items);
    tree_spend(list->len - index);
    memmove(items + index + 1, items + index, (list->len - index) * sizeof *items);
    items[index] = item;
    list->items = items;
    list->len++;
    return &items[index];
}

Node *tree_append(Arena *a, Node *list, Node item)
{
    return tree_insert(a, list, list->len, item);
}

void tree_remove_item(Node *list, size_t index)
{
    Node *item = tree_item(list, index);
    list->len--;
    tree_spend(list->len - index);
    memmove(item, item + 1, (list->len - index) * sizeof *item);
}
