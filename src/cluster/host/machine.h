/* What kind of machine a host is, from its files alone. Empty means unknown. */
#ifndef PREFLIGHT_CLUSTER_HOST_MACHINE_H
#define PREFLIGHT_CLUSTER_HOST_MACHINE_H

#include "cluster/host/root.h"
#include "cluster/packs/platform.h"

/* A file of /sys/class/dmi/id. */
Str machine_dmi(const HostRoot *root, const char *field);
/* As Kubernetes spells it: amd64, arm64... */
Str machine_architecture(const HostRoot *root);
/* A hypervisor's name, "vm" for one that gives no name, or "none". */
Str machine_virtualization(const HostRoot *root, const Platforms *platforms);

#endif
