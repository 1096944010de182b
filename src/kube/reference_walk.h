/* The references that one object makes, found by the table of references.h. */
#ifndef PREFLIGHT_KUBE_REFERENCE_WALK_H
#define PREFLIGHT_KUBE_REFERENCE_WALK_H

#include "kube/object.h"
#include "kube/references.h"

typedef struct {
    const ReferenceRow *row;
    const Object *from;
    const Node *holder;
    const Node *value;  /* the name, selector, port or key; NULL for a port that is left out */
    bool is_optional;   /* marked so, or in a volume that the kubelet never sets up */
    const Node *volume; /* the item of a pod's `volumes` that holds it, if any */
} Reference;

typedef VEC(Reference) References;

/* Appends those of the rows that are checked or that make their target, in the table's order. */
void references_of(Arena *a, const Object *object, References *out);

/* The name of the target; NULL for one that is selected. */
const Node *reference_name(const Reference *reference);
/* False for a kind of target that has no namespace. */
bool reference_is_namespaced(const Reference *reference);
/* Where the target has to be; empty if it has no namespace. `home` is for objects that name none.
 */
Str reference_namespace(const Reference *reference, Str home);

/* The specs of the volume claims that an object is, or makes. */
typedef VEC(const Node *) ClaimSpecs;
ClaimSpecs claim_specs_of(Arena *a, const Object *object);

#endif
