/* The kinds that a snapshot lists, and how much of each it keeps. */
#ifndef PREFLIGHT_CLUSTER_CLIENT_KINDS_H
#define PREFLIGHT_CLUSTER_CLIENT_KINDS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *api_version, *kind, *plural;
    bool namespaced;
    const char *fields; /* see extract_object; if empty, the server is asked for metadata only */
    const char *list;   /* is written even if the server omits it, to tell empty from unknown */
    bool has_keys; /* in the release's namespace the keys of its data are kept, without values */
} SnapshotKind;

/* Nodes come first. docs/cluster.md has the ClusterRole that allows exactly these. */
extern const SnapshotKind snapshot_kinds[];
extern const size_t snapshot_kind_count;

#endif
