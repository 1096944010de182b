/* Whether a source that Flux or Argo CD pulls from is the tree in hand. */
#ifndef PREFLIGHT_INPUT_GITOPS_UPSTREAM_H
#define PREFLIGHT_INPUT_GITOPS_UPSTREAM_H

#include "base/core/map.h"
#include "syntax/yaml/node.h"

typedef struct {
    Str name;       /* what tells it from other sources */
    Str url;        /* may be unknown */
    Str revision;   /* empty for the main branch */
    bool is_pinned; /* to a tag or commit, which the tree may have moved on from */
    bool is_packed; /* an artifact, or a checkout with others mixed in: it may hold more */
} Upstream;

typedef enum {
    UPSTREAM_ELSEWHERE,
    UPSTREAM_LIKE_HERE, /* what is here is in it, but a path that is missing proves nothing */
    UPSTREAM_HERE,
} UpstreamPlace;

typedef struct {
    Str root;       /* of the tree, as reached from the working directory */
    StrVec remotes; /* of its Git repository */
    bool has_remote_source;
    Map tallies; /* by name */
    /* Of the source that has the most paths here: */
    Str leader_url;
    size_t leader_found;
} Upstreams;

/* `source` is an Application's. */
Upstream upstream_of_argo(Arena *a, const Node *source);
/* `reference` is a `sourceRef`, and `spec` that of the object it names, or NULL. */
Upstream upstream_of_flux(Arena *a, const Node *reference, const Node *spec);

Upstreams upstreams_new(Arena *a, Str tree);
/* Tell it of every path that is asked of a source, before the first upstreams_place. */
void upstreams_note_path(Arena *a, Upstreams *upstreams, const Upstream *upstream, Str path);
UpstreamPlace upstreams_place(Arena *a, const Upstreams *upstreams, const Upstream *upstream);

#endif
