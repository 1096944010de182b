/* A machine's files, seen through the folder where its root is mounted. Links are resolved inside
 * that folder, as they would be on the machine. */
#ifndef PREFLIGHT_CLUSTER_HOST_ROOT_H
#define PREFLIGHT_CLUSTER_HOST_ROOT_H

#include "base/os/file.h"
#include "cluster/facts/node.h"

typedef struct {
    Arena *arena;
    Str folder;
} HostRoot;

/* HOST_PATH_UNKNOWN when we may not look. `resolved`, if given, receives the path on the host
 * without links, also when it is absent. */
HostPathKind host_stat(const HostRoot *root, Str path, Str *resolved);

/* Trimmed of white space and final NULs; empty when unreadable. */
Str host_read(const HostRoot *root, Str path);
/* The first bytes of a regular file. */
Str host_read_head(const HostRoot *root, Str path, size_t count);
/* Empty when unreadable. */
DirEntries host_list(const HostRoot *root, Str path);

#endif
