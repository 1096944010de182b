/* A release's objects by name and its pods by label, so that no check compares every pair. */
#ifndef PREFLIGHT_LINT_RELEASE_INDEX_H
#define PREFLIGHT_LINT_RELEASE_INDEX_H

#include "lint/check.h"

/* Start with `ReleaseIndex index = {.lint = lint};`. Each part is built on first use. */
typedef struct {
    Lint *lint;
    Map by_name, by_label; /* to Objects */
    bool has_names, has_labels;
} ReleaseIndex;

/* The core objects of that kind and name: a folder may hold alternatives. Empty if there is none,
 * or if one is a patch, for then what the object holds is not known. */
Objects index_find(ReleaseIndex *index, const char *kind, Str namespace, Str name);
/* Workloads among which are all that a Service's selector selects; empty for an empty selector. */
Objects index_candidates(ReleaseIndex *index, Str namespace, const Node *selector);
/* Whether a Kustomize patch may change the object. */
bool index_is_patched(ReleaseIndex *index, const Object *object);

#endif
