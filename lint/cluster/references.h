/* The other objects that an object needs by name. */
#ifndef PREFLIGHT_LINT_CLUSTER_REFERENCES_H
#define PREFLIGHT_LINT_CLUSTER_REFERENCES_H

#include "kube/object.h"

typedef struct {
    const char *group, *kind, *plural;
    bool namespaced;
    const char *outcome; /* without it: "its pods cannot start" */
} ReferenceKind;

typedef struct {
    const ReferenceKind *kind;
    const Node *name;
    bool harmless; /* pods may well run without it */
} Reference;

typedef VEC(Reference) References;

/* Leaves out those that are marked optional, and those that every cluster has. */
References references_of(Arena *a, const Object *object);

/* The specs of the volume claims that an object is, or makes. */
typedef VEC(const Node *) ClaimSpecs;
ClaimSpecs claim_specs_of(Arena *a, const Object *object);

#endif
