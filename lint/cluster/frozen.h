/* Updates that the server refuses because of the state that the object is in. */
#ifndef PREFLIGHT_LINT_CLUSTER_FROZEN_H
#define PREFLIGHT_LINT_CLUSTER_FROZEN_H

#include "lint/check.h"

/* `held` is what `object` replaces. Reports under the running check. */
void frozen_check(Lint *lint, const Object *object, const Object *held, Schema schema);

#endif
