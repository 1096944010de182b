/* What the rules about an object's apiVersion share. */
#ifndef PREFLIGHT_LINT_OBJECT_SERVED_H
#define PREFLIGHT_LINT_OBJECT_SERVED_H

#include "cluster/facts/facts.h"
#include "kube/apis.h"
#include "lint/check.h"

typedef struct {
    KubeApi api;
    Span at;        /* the apiVersion */
    Truth stated;   /* whether the cluster or --api-versions says that it is served */
    bool is_served; /* by that, or else by our tables */
} ApiUse;

/* False for a kind that is not built in. */
bool api_use_of(const Lint *lint, const Object *object, ApiUse *out);
/* The other apiVersion under which the target serves that kind, if there is one. */
bool api_successor(const Lint *lint, const KubeApi *api, KubeApi *out);
void api_suggest_successor(Lint *lint, Diag *d, const KubeApi *api);

#endif
