/* What the release's own Roles and bindings let its workloads do. */
#ifndef PREFLIGHT_CLUSTER_PLACEMENT_RBAC_H
#define PREFLIGHT_CLUSTER_PLACEMENT_RBAC_H

#include "cluster/placement/survey.h"

bool rbac_allows(Survey *survey, const Workload *workload, const char *verb, Str group,
                 Str resource);

/* Where a Role or ClusterRole spells out the resource, without `*`, with that verb; or NULL. */
const Node *rbac_role_names(const Object *role, const char *verb, Str group, Str resource);

#endif
