/* A pod's hostPath volumes, and where its containers see them. */
#ifndef PREFLIGHT_LINT_CLUSTER_HOST_MOUNTS_H
#define PREFLIGHT_LINT_CLUSTER_HOST_MOUNTS_H

#include "lint/cluster/survey.h"

/* Paths here are clean, with /var/run spelled /run. */

typedef struct {
    const Node *path_node;
    Str path, type;
    bool mounted; /* by some container; the kubelet ignores a volume that is not */
} HostVolume;

typedef struct {
    const Container *container;
    const Node *node;         /* the volume mount */
    const Node *source;       /* its volume, of whatever kind; NULL if there is none */
    const HostVolume *volume; /* NULL unless that is a hostPath */
    Str host;                 /* the volume's path and the subPath */
    Str at;
    bool read_only;
    Propagation propagation;
} Mount;

typedef struct {
    VEC(HostVolume *) volumes;
    VEC(Mount) mounts; /* of every kind */
} PodMounts;

PodMounts pod_mounts(Arena *a, const Pod *pod);

/* The mount through which a container sees one of its paths, or NULL. */
const Mount *mount_holding(const PodMounts *mounts, const Container *container, Str path);
/* `path`, which lies in `from`, moved to lie in `to`. */
Str path_rebase(Arena *a, Str path, Str from, Str to);

/* The path or `unix:` address that a flag of the program names; empty if that is not known. */
Str flag_path(Arena *a, const Program *program, Str flag);

/* The nodes whose hosts matter to a workload. `*certain` says that it does get them: it is false
 * when they still lack a label, and when only host facts are known and the pod is choosy. */
ClusterNodes workload_hosts(Survey *survey, const Workload *workload, bool *certain);

#endif
