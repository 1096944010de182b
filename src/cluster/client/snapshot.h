/* A cluster's facts as the text of a facts file. A live check reads this same text, so a saved
 * snapshot gives the same findings. */
#ifndef PREFLIGHT_CLUSTER_CLIENT_SNAPSHOT_H
#define PREFLIGHT_CLUSTER_CLIENT_SNAPSHOT_H

#include "cluster/packs/pack.h"
#include "invocation/context.h"

/* In a larger cluster pods are not listed, and the host ports that they hold are unknown. */
enum { SNAPSHOT_MOST_NODES_FOR_PODS = 500 };

typedef struct {
    Str text;          /* YAML documents, each after a `---` line */
    Str namespace;     /* -n, else the context's, else "default" */
    struct Live *live; /* to read more of the same cluster */
} Snapshot;

/* Lists every namespace unless `one_namespace`; where that is forbidden, the target namespace.
 * On false, `report` has the failure. */
bool snapshot_take(Arena *a, const Options *options, const Packs *packs, Progress progress,
                   bool one_namespace, Snapshot *out, Report *report);

#endif
