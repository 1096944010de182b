/* Builds a Node tree from a parser's events, with go-yaml's rules for keys, aliases and merges.
 * Private to the loader. On false, `problem` and `problem_at` say why. */
#ifndef PREFLIGHT_SYNTAX_YAML_TREE_H
#define PREFLIGHT_SYNTAX_YAML_TREE_H

#include "base/core/map.h"
#include "syntax/yaml/load.h"

typedef struct {
    size_t first; /* of its children in `pending`, where the collection itself comes just before */
    Str anchor;
    uint64_t nodes_before, bytes_before;
    size_t height;
} OpenCollection;

typedef struct {
    Arena *arena, *scratch;
    VEC(Node) pending;
    VEC(OpenCollection) open;
    VEC(YamlDuplicate) duplicates;
    Map anchors;
    YamlKeyCache *keys; /* may be NULL */
    uint64_t nodes, aliased_nodes, bytes, aliased_bytes;
    Str problem;
    Span problem_at;
} Tree;

/* The next scalar or collection, zeroed and filled in place: a copy would stall the processor. */
static inline Node *tree_next(Tree *t)
{
    if (t->pending.len == t->pending.cap)
        t->pending.items = vec_grow(t->scratch, t->pending.items, &t->pending.cap, sizeof(Node));
    return memset(&t->pending.items[t->pending.len], 0, sizeof(Node));
}

/* Takes that node, with its span, style and text, and works out its kind. `tag` may be empty. */
bool tree_scalar(Tree *t, Str tag, Str anchor);
/* Takes that node, with its kind, style and start. */
void tree_open(Tree *t, Str anchor);
bool tree_alias(Tree *t, Span at, Str name);
/* A block collection ends with its last child; a flow one at `end`. */
bool tree_close(Tree *t, uint32_t end);
/* Takes the finished document, and makes the tree ready for the next. */
YamlDocument tree_finish(Tree *t);

bool tree_fail(Tree *t, Span at, Str problem);

/* The innermost open collection, or NULL. */
static inline const Node *tree_parent(const Tree *t)
{
    return t->open.len ? &t->pending.items[t->open.items[t->open.len - 1].first - 1] : NULL;
}

static inline bool tree_in_flow(const Tree *t)
{
    return t->open.len && tree_parent(t)->style == STYLE_FLOW;
}

#endif
