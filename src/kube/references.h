/* The one table of the fields by which an object refers to another. */
#ifndef PREFLIGHT_KUBE_REFERENCES_H
#define PREFLIGHT_KUBE_REFERENCES_H

#include "base/core/str.h"

typedef enum {
    REFERS_BY_NAME,
    REFERS_BY_SELECTOR, /* to pods, by their labels */
    REFERS_BY_PORT,     /* to a port of the object that the holder names or selects */
    REFERS_BY_KEY,      /* to a key of the ConfigMap or Secret that the holder names */
} RefersBy;

/* The kinds that hold a pod's spec, as bits. */
typedef enum {
    IN_POD = 1,
    IN_POD_TEMPLATE = 2,
    IN_REPLICA_SET = 4,
    IN_REPLICATION_CONTROLLER = 8,
    IN_WORKLOADS = 16, /* Deployment, DaemonSet, StatefulSet, Job and CronJob */
} PodHolders;

/* What Kustomize does to the field when it renames the target. This records Kustomize 5.7, gaps
 * included: a row that it does not know stays unmarked. */
typedef enum {
    NOT_RENAMED,
    RENAMED,
    RENAMED_WITH_NAMESPACE, /* the holder's `namespace` follows too */
} Renaming;

typedef struct {
    const char *group; /* "" is the core group */
    const char *kind;
} GroupKind;

typedef struct {
    GroupKind from; /* with no kind: the spec of any pod, which is then where `holder` starts */
    /* Keys joined by slashes, which lead to the maps that have `field`. A list on the way stands
     * for each of its items. Empty for the start itself. */
    const char *holder;
    const char *field; /* one key, which may have slashes; its value may be a list of names */
    GroupKind to;
    RefersBy by;
    Renaming renaming;
    unsigned renamed_in; /* of a pod's row: the PodHolders in which Kustomize renames it */
    bool has_kind;       /* the row applies only where the holder's `kind` is that of `to` */
    bool is_loose;       /* the target need not exist, or the name may mean another kind */
} ReferenceRow;

extern const ReferenceRow reference_rows[];
extern const size_t reference_row_count;

#endif
