/* Labels that nodes do have, and that were probably meant. */
#ifndef PREFLIGHT_LINT_CLUSTER_NEAR_MISS_H
#define PREFLIGHT_LINT_CLUSTER_NEAR_MISS_H

#include "lint/cluster/survey.h"

typedef struct {
    const NodeLabel *label; /* NULL when nothing is near */
    ClusterNodes nodes;     /* that have it */
} NearMiss;

/* The same key with another value, else the most similar key. */
NearMiss near_miss_find(Lint *lint, const Requirement *requirement);

#endif
