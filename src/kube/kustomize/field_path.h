/* The paths of `replacements` and `vars`: `spec.containers.[name=app].args.0`. */
#ifndef PREFLIGHT_KUBE_KUSTOMIZE_FIELD_PATH_H
#define PREFLIGHT_KUBE_KUSTOMIZE_FIELD_PATH_H

#include "syntax/yaml/node.h"

/* A key with dots is written in brackets, or with a backslash before each. */
StrVec field_path_split(Arena *a, Str path);

/* The one value at the path, or NULL. */
const Node *field_path_find(const Node *root, const StrVec *steps);

typedef struct {
    Arena *arena;
    StrVec steps;
    bool (*visit)(void *data, Node *field, bool is_new);
    void *data;
    bool creates;
    Span at;       /* for what is created */
    size_t visits; /* so far */
} FieldPathWalk;

/* Visits each value at the path. Here `*` is every item, and `[key=value]` has a pattern for its
 * value. False if a visit is, or if the path cannot fit the object. */
bool field_path_visit(FieldPathWalk *walk, Node *root);

#endif
