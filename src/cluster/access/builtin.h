/* The roles and bindings that every cluster is born with. */
#ifndef PREFLIGHT_CLUSTER_ACCESS_BUILTIN_H
#define PREFLIGHT_CLUSTER_ACCESS_BUILTIN_H

#include "kube/object.h"

typedef enum {
    BUILTIN_BASICS,     /* small roles that charts bind to, and what every account holds */
    BUILTIN_AGGREGATED, /* admin, edit and view with their parts: long, and seldom needed */
    BUILTIN_SET_COUNT
} BuiltinSet;

Objects builtin_access(Arena *a, BuiltinSet set);
/* The set that has this role, if any does. */
BuiltinSet builtin_set_of(Str role);

/* Whether Kubernetes makes a Role or ClusterRole of that name; a Role is in kube-system. */
bool builtin_role_exists(Str kind, Str name);

#endif
