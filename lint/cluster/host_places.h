/* Whether a hostPath is where a node's distribution keeps the thing that it stands for. */
#ifndef PREFLIGHT_LINT_CLUSTER_HOST_PLACES_H
#define PREFLIGHT_LINT_CLUSTER_HOST_PLACES_H

#include "lint/cluster/survey.h"

/* A hostPath read as some distribution's location of a place. */
typedef struct {
    const HostPlace *place; /* NULL if the path is none of them */
    Str root;               /* that location */
    Str rest;               /* what the path has after it */
    bool is_folder_of_socket, is_side_by_side;
    const Distribution *owner; /* set if only its nodes have that location */
} PlaceUse;

PlaceUse place_of_path(const Platforms *platforms, Str path);

/* Where a node keeps a place. */
typedef struct {
    const Str *paths; /* any of them; none when nothing is known */
    size_t count;
    Str keeper; /* "k3s"; empty when host facts say so */
    bool certain;
    bool own_network; /* see HostLocation */
} Whereabouts;

Whereabouts place_on_node(Survey *survey, const HostPlace *place, const ClusterNode *node);
bool whereabouts_include(const Whereabouts *where, Str root);

/* Whether host facts show that the location lacks an entry that the place always has. */
bool place_is_deserted(Arena *a, const PlaceUse *use, const HostFacts *host);

/* Whether it is, or lies in, a folder that every Linux has at the top. */
bool path_is_in_standard_folder(Str path);

/* The name of what makes `path` impossible to create on the node, or empty. */
Str place_read_only(Survey *survey, Str path, const ClusterNode *node);

#endif
