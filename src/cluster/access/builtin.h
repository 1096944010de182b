/* The roles and bindings that every cluster is born with. */
#ifndef PREFLIGHT_CLUSTER_ACCESS_BUILTIN_H
#define PREFLIGHT_CLUSTER_ACCESS_BUILTIN_H

#include "kube/object.h"

/* Those that charts bind to, and those that every account holds. */
Objects builtin_access(Arena *a);

/* Whether Kubernetes makes a Role or ClusterRole of that name; a Role is in kube-system. */
bool builtin_role_exists(Str kind, Str name);

#endif
