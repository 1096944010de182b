/* What the cluster already holds under the name of one of the release's objects. */
#ifndef PREFLIGHT_LINT_CLUSTER_EXISTING_H
#define PREFLIGHT_LINT_CLUSTER_EXISTING_H

#include "lint/check.h"

/* NULL if the facts show none, or if the install leaves it alone (crds/) or replaces it (a hook).
 */
const Object *existing_find(const Lint *lint, const Object *object);

/* The release that Helm has marked it for; both are empty if there is none. */
typedef struct {
    Str name, namespace;
} HelmOwner;

HelmOwner existing_owner(const Object *existing);

#endif
