/* Outlines: the fields of common custom resources, for when their CRD is not at hand.
 * docs/packs.md has the notation. */
#ifndef PREFLIGHT_CLUSTER_PACKS_OUTLINE_H
#define PREFLIGHT_CLUSTER_PACKS_OUTLINE_H

#include "cluster/packs/pack.h"
#include "kube/schema.h"

/* The schema of the whole object; it takes anything when no pack has an outline for the kind. */
Schema outline_schema(Arena *a, const Packs *packs, Str api_version, Str kind);

bool outline_is_well_formed(const Node *outline);

#endif
