/* The one table of the fields by which an object refers to another. */
#ifndef PREFLIGHT_KUBE_REFERENCES_H
#define PREFLIGHT_KUBE_REFERENCES_H

#include "base/core/str.h"

typedef enum {
    REFERS_BY_NAME,
    REFERS_BY_LABELS,        /* a plain map of labels, as a Service has */
    REFERS_BY_SELECTOR,      /* matchLabels and matchExpressions */
    REFERS_BY_PORT,          /* to a port of the Service that the holder names */
    REFERS_BY_SELECTED_PORT, /* to a port of what the object selects */
    REFERS_BY_KEY,           /* to a key of the ConfigMap or Secret that the holder names */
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
    bool is_usual_kind;  /* and also where the holder has no `kind` */
    bool has_namespace;  /* the holder's `namespace` says where the target is */
    const char
        *named_by; /* of a port or key: the holder's field with the target's name, if not `name` */
    const char *usual_port; /* what an absent port means */
    /* What happens without the target: "its pods cannot start". A row with none is not checked: its
     * target need not exist, or the name may mean another kind. */
    const char *outcome;
    bool is_harmless; /* all may work without it */
    bool is_scaling;  /* the holder sets the target's number of replicas */
    bool is_making;   /* a controller makes the target for the holder */
} ReferenceRow;

extern const ReferenceRow reference_rows[];
extern const size_t reference_row_count;

/* Whether a custom kind is known to have no objects made for it, other than by a row here. */
bool kind_makes_nothing(Str group, Str kind);

#endif
