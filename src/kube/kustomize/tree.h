/* Makes and edits Node trees. Only a tree that was made here, or by tree_copy, may be edited: a
 * parsed one shares the nodes of its aliases. Adding to a map or list moves its children. */
#ifndef PREFLIGHT_KUBE_KUSTOMIZE_TREE_H
#define PREFLIGHT_KUBE_KUSTOMIZE_TREE_H

#include "syntax/yaml/node.h"

/* Borrows the text. */
Node tree_string(Str text, Span at);
/* A scalar of the type that Kustomize gives to this text when it has no quotes. */
Node tree_plain(Str text, Span at);
/* A null, or an empty list or map. */
Node tree_empty(NodeKind kind, Span at);

/* Adds the number of nodes to `*count`, which may be NULL. Unwinds past YAML_DEPTH_LIMIT. */
Node tree_copy(Arena *a, const Node *node, size_t *count);
void tree_check_depth(size_t depth);
/* Counts steps of a build on the meter of effort.h. */
void tree_spend(size_t steps);

/* These give NULL where node_find and node_item do. */
Pair *tree_pair(Node *map, Str key);
Node *tree_find(Node *map, Str key);
Node *tree_get(Node *map, const char *key);
Node *tree_item(Node *list, size_t index);

/* Declares `item` (Node *). */
#define TREE_EACH_ITEM(item, list)                                                          \
    for (Node *item = tree_item((list), 0), *item##_end = item ? item + (list)->len : NULL; \
         item != item##_end; item++)

/* Declares `pair` (Pair *). */
#define TREE_EACH_PAIR(pair, map)                            \
    for (Pair *pair = (Pair *)node_pair_at((map), 0),        \
              *pair##_end = pair ? pair + (map)->len : NULL; \
         pair != pair##_end; pair++)

/* Replaces or adds. A new key has the span of its value. Returns the value in its place. */
Node *tree_set(Arena *a, Node *map, Str key, Node value);
/* For a key that is known to be new. */
Node *tree_add(Arena *a, Node *map, Pair pair);
/* The value under `key`; an empty one of that kind takes the place of an absent or null one. */
Node *tree_ensure(Arena *a, Node *map, Str key, NodeKind kind, Span at);
void tree_remove(Node *map, Str key);

Node *tree_insert(Arena *a, Node *list, size_t index, Node item);
Node *tree_append(Arena *a, Node *list, Node item);
void tree_remove_item(Node *list, size_t index);

#endif
