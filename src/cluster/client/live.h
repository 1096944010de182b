/* Whole objects of any kind, read from the cluster when a check first asks for them.
 *
 * A template can compute a name from a Secret that it has looked up. So a request holds no name
 * but those that the cluster has itself listed: the names of a kind are read first, and the one
 * that is wanted is looked for among them. That also takes no verb but `list`. */
#ifndef PREFLIGHT_CLUSTER_CLIENT_LIVE_H
#define PREFLIGHT_CLUSTER_CLIENT_LIVE_H

#include "cluster/client/discovery.h"
#include "cluster/facts/node.h"

typedef struct Live Live;

/* Takes over `api` and its arena. `served` is what discovery_read gave. */
Live *live_new(const Api *api, Map served, Str target_namespace);

/* `namespace` is ignored for a kind that has none. If it is empty, all are searched. */
typedef struct {
    Str api_version, kind, namespace;
    Str name; /* empty for every object of the kind */
} LiveQuery;

typedef struct {
    bool is_known;
    Str why; /* it is not known */
    /* As the server sent them, with `managedFields` and a Secret's data: print nothing of them. */
    Objects objects;
} LiveAnswer;

/* Both may be called from any thread. An answer is kept, and lives as long as the run. A kind that
 * is not served at that version has no objects. */
const LiveAnswer *live_read(Live *live, LiveQuery query);
/* The same with only their metadata; `query.name` is ignored. */
const LiveAnswer *live_read_names(Live *live, LiveQuery query);

enum {
    LIVE_LOG_LINES = 100,
    LIVE_LOG_BYTES = 256 << 10,
    LIVE_LOG_SECONDS = 15,
    LIVE_MOST_LOGS = 100
};

typedef struct {
    Str text; /* may hold anything: mask what is shown, and save none */
    Str why;  /* it could not be read */
} LiveLog;

/* The last lines of a container, or of its `previous` run. The answer lives in `a` alone. */
LiveLog live_read_log(Live *live, Arena *a, const Object *pod, Str container, bool previous);

/* The apiVersion at which a kind is served, `wanted` if possible; empty if there is none. */
Str live_served_version(const Live *live, Str wanted, Str group, Str kind);

#endif
