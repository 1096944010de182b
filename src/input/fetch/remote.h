/* The two kinds of server that charts come from. */
#ifndef PREFLIGHT_INPUT_FETCH_REMOTE_H
#define PREFLIGHT_INPUT_FETCH_REMOTE_H

#include "helm/chart/source.h"
#include "input/fetch/helm_config.h"
#include "invocation/options.h"

enum { CHART_INDEX_LIMIT = 128 << 20 }; /* bytes of a repository's index.yaml */

/* One address, for one thread at a time. Results live in `arena`. */
typedef struct {
    Arena *arena;
    const ImageOptions *options;
    HelmRepository repository;
    struct RepositoryIndex *index; /* of a Helm repository, once it was asked for */
} Remote;

typedef struct {
    Str label; /* its version; or the tag or digest, if it was asked for by one */
    Str bytes;
} Download;

/* What they return matches the digest that the server gives. `*why` holds no credential. */
bool remote_registry_get(Remote *remote, const ChartRequest *request, Download *out, Str *why);
bool remote_repository_get(Remote *remote, const ChartRequest *request, Download *out, Str *why);

#endif
