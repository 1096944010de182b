/* Host facts for a fleet: a DaemonSet prints them, and we read its pods' logs. */
#ifndef PREFLIGHT_CLUSTER_CLIENT_COLLECTOR_H
#define PREFLIGHT_CLUSTER_CLIENT_COLLECTOR_H

#include "cluster/client/api.h"
#include "diag/report.h"

#define COLLECTOR_NAME "preflight-collector"

/* The manifests for the user to apply. `paths` are looked at besides those that the packs name. */
Str collector_manifests(Arena *a, Str namespace, Str image, const StrVec *paths);

/* Appends a HostFacts document for each node whose pod answered; the others are unchecked.
 * Pods are looked for in every namespace or, if that is forbidden, in COLLECTOR_NAME. */
void collector_read(Api *api, Buf *out, Report *report);

#endif
