/* Compares what a manifest says with what the cluster holds, as the server will once it has filled
 * in its defaults. Where Go tells an absent field from a zero one and the tables do not, the two
 * count as equal: a difference that is found is real. */
#ifndef PREFLIGHT_KUBE_DIFFERENCE_H
#define PREFLIGHT_KUBE_DIFFERENCE_H

#include "kube/schema.h"

typedef struct {
    Span at;                   /* in the manifest: the value, else the nearest key above it */
    Str name;                  /* of the field or key that differs */
    const Node *wanted, *held; /* either may be NULL */
    bool is_removal;           /* the manifest merely lacks something */
} Difference;

/* Compares `field` of the structs `wanted` and `held`, whose schema is `parent`. A change is
 * preferred to a removal. `near` is used when the manifest has no key to point at. */
bool difference_find(Arena *a, Schema parent, Str field, const Node *wanted, const Node *held,
                     Span near, Difference *out);

#endif
