/* What a pod asks for as admission sees it, and the namespace's objects that bound that. */
#ifndef PREFLIGHT_LINT_CLUSTER_RESOURCES_H
#define PREFLIGHT_LINT_CLUSTER_RESOURCES_H

#include "kube/quantity.h"
#include "lint/check.h"

typedef struct {
    Quantity quantity;
    Span at;         /* of the value; for a default, of its container */
    bool is_default; /* a LimitRange filled it in */
} Amount;

/* Each map leads from a resource's name to an Amount. */
typedef struct {
    Map requests, limits;
    Span at;
} Resources;

typedef struct {
    VEC(Resources) containers; /* in the order of Pod.containers */
    Resources total;
} PodResources;

/* With the defaults that the server and the LimitRanges `ranges` fill in. */
PodResources pod_resources(Arena *a, const Pod *pod, const Objects *ranges);

/* The ResourceQuotas or LimitRanges of a release and of the cluster. */
typedef struct {
    Map by_namespace; /* to Objects; the release's take the place of the cluster's of that name */
    Map shipped;      /* the release's, by namespace and name */
} Bounds;

const Bounds *bounds_of_kind(Lint *lint, const char *kind);
/* Those that apply to `object`. Never NULL. */
const Objects *bounds_for(Lint *lint, const Bounds *bounds, const Object *object);
/* A bound that arrives with the release may not be in force yet when its objects do. */
bool bounds_is_shipped(Lint *lint, const Bounds *bounds, const Object *bound);

/* "500m", "2Gi". */
Str amount_text(Arena *a, Str resource, Quantity quantity);

#endif
