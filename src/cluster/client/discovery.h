/* What an API server serves. */
#ifndef PREFLIGHT_CLUSTER_CLIENT_DISCOVERY_H
#define PREFLIGHT_CLUSTER_CLIENT_DISCOVERY_H

#include "base/core/map.h"
#include "cluster/client/api.h"

typedef struct {
    bool known;       /* false for an aggregated API whose server is down */
    Map kinds;        /* plural to kind, a C string */
    Map cluster_wide; /* the plurals that have no namespace */
} ServedVersion;

/* Fills `served`: "apps/v1" to its ServedVersion, each group's preferred version first. */
ApiStatus discovery_read(Api *api, Map *served, Str *why);

/* "/api/v1", "/apis/apps/v1". */
Str discovery_root(Arena *a, Str api_version);

#endif
