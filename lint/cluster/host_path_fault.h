/* What is wrong with one hostPath volume on one node. */
#ifndef PREFLIGHT_LINT_CLUSTER_HOST_PATH_FAULT_H
#define PREFLIGHT_LINT_CLUSTER_HOST_PATH_FAULT_H

#include "lint/cluster/host_mounts.h"
#include "lint/cluster/host_places.h"

typedef enum {
    FAULT_NONE,
    FAULT_UNKNOWN,
    FAULT_ELSEWHERE,
    FAULT_WRONG_KIND,
    FAULT_STRAY_FOLDER, /* a folder, where the name promises a file or a socket */
    FAULT_BLOCKS,       /* absent, and its type demands it */
    FAULT_NO_FOLDER,    /* a file to be created, in a folder that is absent */
    FAULT_UNCREATABLE,  /* absent, on a read-only file system */
    FAULT_EMPTY,        /* absent, so the container gets an empty folder */
} PathFaultKind;

typedef struct {
    PathFaultKind kind;
    Severity severity;
    HostPathKind found;
    Whereabouts where;
    Str keeper; /* of a read-only file system */
} PathFault;

typedef struct {
    Lint *lint;
    Survey *survey;
    const Workload *workload;
    const HostVolume *volume;
    HostPathKind wanted; /* by its type; unknown for none */
    bool creates;        /* its type ends in OrCreate */
    PlaceUse use;
    StrVec other_roots;    /* the locations of that place in the pod's other volumes */
    const MountNeed *need; /* of a component, for this very path */
    Str needer;
    bool folder_is_made; /* by another volume of the pod */
    bool place_is_used;  /* a component, or the command line, asks for the place */
} HostPathUse;

/* What the pod wants of the volume, on whichever node. */
HostPathUse host_path_use(Lint *lint, const Workload *workload, const PodMounts *mounts,
                          const HostVolume *volume);
PathFault host_path_judge(const HostPathUse *s, const ClusterNode *node);

#endif
