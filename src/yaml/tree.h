/* Builds a Node tree from a parser's events, with go-yaml's rules for keys, aliases and merges.
 * Private to the loader. On false, `problem` and `problem_at` say why. */
#ifndef PREFLIGHT_YAML_TREE_H
#define PREFLIGHT_YAML_TREE_H

#include "base/map.h"
#include "yaml/load.h"

typedef struct {
    Node node;    /* so far only its kind, style and start */
    size_t first; /* of its children, in `pending` */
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

/* `node` has its span, style and text; the kind is worked out here. `tag` may be empty. */
bool tree_scalar(Tree *t, Node node, Str tag, Str anchor);
bool tree_alias(Tree *t, Span at, Str name);
void tree_open(Tree *t, Node start, Str anchor);
/* A block collection ends with its last child; a flow one at `end`. */
bool tree_close(Tree *t, uint32_t end);
/* Takes the finished document, and makes the tree ready for the next. */
YamlDocument tree_finish(Tree *t);

bool tree_fail(Tree *t, Span at, Str problem);

static inline bool tree_in_flow(const Tree *t)
{
    return t->open.len && t->open.items[t->open.len - 1].node.style == STYLE_FLOW;
}

#endif
