/* The kinds that a snapshot lists, and how much of each it keeps. */
#ifndef PREFLIGHT_CLUSTER_CLIENT_KINDS_H
#define PREFLIGHT_CLUSTER_CLIENT_KINDS_H

#include "cluster/packs/pack.h"

typedef struct {
    const char *api_version, *kind, *plural;
    bool namespaced;
    const char *fields; /* see extract_object; if empty, the server is asked for metadata only */
    const char *list;   /* is written even if the server omits it, to tell empty from unknown */
    bool has_keys; /* in the release's namespace the keys of its data are kept, without values */
    const char *query; /* narrows the list; may be NULL */
} SnapshotKind;

typedef VEC(SnapshotKind) SnapshotKinds;

/* Nodes come first, the packs' kinds last. docs/cluster.md has the ClusterRole that allows exactly
 * these. */
SnapshotKinds snapshot_kinds(Arena *a, const Packs *packs);

#endif
