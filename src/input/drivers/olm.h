/* The bundles that the Operator Lifecycle Manager installs. */
#ifndef PREFLIGHT_INPUT_DRIVERS_OLM_H
#define PREFLIGHT_INPUT_DRIVERS_OLM_H

#include "kube/object.h"

/* For each ClusterServiceVersion among `objects`, appends the Deployments and ServiceAccounts that
 * OLM makes of it. Their spans lie in its text. */
void olm_unpack(Arena *a, Objects *objects);

#endif
