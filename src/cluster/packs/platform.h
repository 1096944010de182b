/* What the packs make of a node: its distribution, its hardware, and whether it is a VM. */
#ifndef PREFLIGHT_CLUSTER_PACKS_PLATFORM_H
#define PREFLIGHT_CLUSTER_PACKS_PLATFORM_H

#include "cluster/facts/facts.h"
#include "cluster/packs/pack.h"
#include "invocation/options.h"

typedef struct {
    Truth is_vm;
    bool unconfirmed; /* the sign is not proof: never an error */
    Str hypervisor;   /* may be empty */
    Str evidence;     /* "its host facts", "--assume vm", "its DMI data"... */
} Virtualization;

typedef VEC(const Distribution *) Distributions;

/* The packs' knowledge of nodes, gathered once for asking about many. */
typedef struct {
    Distributions distributions;
    VEC(const HostPlace *) places;
    VEC(const VirtualizationSign *) signs;
} Platforms;

const Platforms *platforms_gather(Arena *a, const Packs *packs);

/* Host facts decide, then --assume, then the packs' signs. `node` may be NULL. */
Virtualization platform_virtualization(const Platforms *platforms, const ClusterNode *node,
                                       Assumption assume);
/* For one DMI value such as sys_vendor: a hypervisor's name, "none", or empty if it says nothing.
 */
Str platform_dmi_hypervisor(const Platforms *platforms, Str value, Str product_name);

/* A node may be of several, such as k3s and CRI-O; the more specific come first. */
bool platform_node_is(const Distribution *distribution, const ClusterNode *node);
bool platform_node_is_chosen(const NodeChoice *choice, const ClusterNode *node);
/* Those that the cluster's version, its API groups or any of its nodes show. */
Distributions platform_of_cluster(Arena *a, const Platforms *platforms, const Facts *facts);

/* NULL for an unknown id. */
const HostPlace *platform_place(const Platforms *platforms, Str id);
/* Every path that "{place}/rest" is on some distribution; any other path stands for itself. */
StrVec platform_expand(Arena *a, const Platforms *platforms, Str path);

/* Where a host may keep a program: in each folder of the standard PATH. */
StrVec host_program_paths(Arena *a, Str name);
/* Every host path that a pack names, with places spelled out: what to look at on a host. */
StrVec packs_host_paths(Arena *a, const Packs *packs);

Truth platform_has_hardware(const Hardware *hardware, const ClusterNode *node);

#endif
