/* A machine's HostFacts document. Only files are read: nothing is run, and no service is asked. */
#ifndef PREFLIGHT_CLUSTER_HOST_SURVEY_H
#define PREFLIGHT_CLUSTER_HOST_SURVEY_H

#include "cluster/host/root.h"
#include "cluster/packs/pack.h"

/* Its host name, as a kubelet would register it; empty if it has none. */
Str host_name(const HostRoot *root);

/* `paths` are looked at besides those that the packs name. */
Str host_survey(const HostRoot *root, const Packs *packs, Str node, const StrVec *paths);

#endif
