/* Host facts that a cluster publishes as objects, of the kinds that packs describe. */
#ifndef PREFLIGHT_CLUSTER_PACKS_HOST_OBJECTS_H
#define PREFLIGHT_CLUSTER_PACKS_HOST_OBJECTS_H

#include "cluster/facts/facts.h"
#include "cluster/packs/pack.h"

/* Fills in the DMI data and PCI devices that no HostFacts gave. Call it before facts_finish. */
void packs_add_host_objects(const Packs *packs, Facts *facts);

#endif
