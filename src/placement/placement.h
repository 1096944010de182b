/* Which nodes a pod template may run on, as the DaemonSet controller and the scheduler decide. */
#ifndef PREFLIGHT_PLACEMENT_PLACEMENT_H
#define PREFLIGHT_PLACEMENT_PLACEMENT_H

#include "placement/constraints.h"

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
    VEC(NodeGroup) groups; /* the others */
} NodeFit;

Obstacles placement_obstacles(const Constraints *constraints, const ClusterNode *node);
bool obstacles_none(const Obstacles *obstacles);
/* Whether labels are all that stands in the way. */
bool obstacles_only_labels(const Obstacles *obstacles);
/* The first request that the node cannot hold even when empty, or NULL. */
const ResourceRequest *placement_oversized(const Constraints *constraints, const ClusterNode *node);

NodeFit placement_fit(Arena *a, const Constraints *constraints, const Facts *facts);

/* "needs the label `a=b`; does not tolerate the taint `c:NoSchedule`". */
Str placement_reason(Arena *a, const Constraints *constraints, const NodeGroup *group);
/* "key=value:Effect". */
Str taint_text(Arena *a, const Taint *taint);

#endif
