/* Which nodes a pod template may run on, as the DaemonSet controller and the scheduler decide. */
#ifndef PREFLIGHT_CLUSTER_PLACEMENT_PLACEMENT_H
#define PREFLIGHT_CLUSTER_PLACEMENT_PLACEMENT_H

#include "cluster/placement/constraints.h"

/* Everything that keeps a pod off one node. */
typedef struct {
    const Taint *taint;             /* the first that is not tolerated */
    const ResourceRequest *request; /* the first that exceeds what the node has; not DaemonSets */
    uint64_t unmet; /* tells apart the sets of requirements that fail; 0 when the labels fit */
    bool other_name, cordoned;
} Obstacles;

/* Nodes with the same obstacles. */
typedef struct {
    Obstacles obstacles;
    ClusterNodes nodes;
} NodeGroup;

typedef struct {
    ClusterNodes nodes;    /* that fit, declared pools included */
    VEC(NodeGroup) groups; /* the others; first those that lack only labels, then the largest */
} NodeFit;

Obstacles placement_obstacles(const Constraints *constraints, const ClusterNode *node);
bool obstacles_none(const Obstacles *obstacles);
/* Whether labels are all that stands in the way. */
bool obstacles_only_labels(const Obstacles *obstacles);
/* The first request that the node cannot hold even when empty, or NULL. */
const ResourceRequest *placement_oversized(const Constraints *constraints, const ClusterNode *node);

NodeFit placement_fit(Arena *a, const Constraints *constraints, const Facts *facts);

typedef VEC(const Requirement *) RequirementList;

/* Why a node's labels do not fit. */
typedef struct {
    RequirementList all_of; /* the nodeSelector's entries that fail */
    RequirementList one_of; /* if every affinity term fails, the first failure of each */
} Unmet;

Unmet placement_unmet(Arena *a, const Constraints *constraints, const ClusterNode *node);
/* "`a=b`, `c` or `d>1`", cut short if long. */
Str requirements_text(Arena *a, const RequirementList *list, const char *conjunction);
/* "needs `a=b`; the taint `c:NoSchedule` is not tolerated". */
Str placement_reason(Arena *a, const Constraints *constraints, const NodeGroup *group);

#endif
