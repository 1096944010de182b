/* What an object takes from a ResourceQuota, under the names that `spec.hard` uses. */
#ifndef PREFLIGHT_LINT_CLUSTER_QUOTA_USAGE_H
#define PREFLIGHT_LINT_CLUSTER_QUOTA_USAGE_H

#include "lint/cluster/admission.h"
#include "lint/cluster/resources.h"

/* Both lead from such a name to an Amount. The first is for any object but a pod. */
Map quota_usage_of_object(Arena *a, const Admission *request);
Map quota_usage_of_pod(Arena *a, const PodResources *resources);

/* Whether the pod is surely within all of the quota's scopes. */
bool quota_covers_pod(const Object *quota, const Pod *pod, const PodResources *resources);
/* A quota with scopes counts nothing else. */
bool quota_has_scopes(const Object *quota);

#endif
