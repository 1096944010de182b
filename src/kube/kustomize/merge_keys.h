/* Which lists a strategic merge joins item by item, and by which keys. Any other is replaced. */
#ifndef PREFLIGHT_KUBE_KUSTOMIZE_MERGE_KEYS_H
#define PREFLIGHT_KUBE_KUSTOMIZE_MERGE_KEYS_H

#include "kube/kustomize/resource.h"

enum { MOST_MERGE_KEYS = 2 };

typedef struct {
    Str names[MOST_MERGE_KEYS];
    size_t count; /* 0 for a list of scalars */
} MergeKeys;

/* A place in an object. */
typedef struct {
    Str kind; /* empty unless the built-in schemas apply */
    Str parent, key;
    const Node *schema, *definitions; /* from an `openapi` file */
} MergePlace;

/* `definitions` may be NULL. */
MergePlace merge_place_of(const ResourceId *id, const Node *definitions);
MergePlace merge_place_of_key(MergePlace map, Str key);
MergePlace merge_place_of_items(MergePlace list);
bool merge_keys_at(MergePlace list, MergeKeys *keys);

#endif
