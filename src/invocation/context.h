/* What every input of a run shares. Loaded once, then read from many threads. */
#ifndef PREFLIGHT_INVOCATION_CONTEXT_H
#define PREFLIGHT_INVOCATION_CONTEXT_H

#include "base/core/pool.h"
#include "diag/report.h"
#include "invocation/options.h"
#include "kube/object.h"

/* Called from any thread, as often as is convenient; the receiver decides what to show. */
typedef struct {
    void (*update)(void *data, Str activity, uint64_t done, uint64_t total);
    void *data;
} Progress;

typedef struct Context {
    const Options *options;
    Pool *pool;
    Progress progress;
    Str kube_version; /* --kube-version, else the cluster's, else the newest in our tables */
    int kube_minor;
    const struct Facts *facts; /* never NULL: with no facts, everything is unknown */
    struct Live *live;         /* the cluster that they came from; NULL if they came from files */
    const struct HelmHistory *history; /* of the release in hand; NULL unless it is a chart's */
    const struct Packs *packs;
    struct ImageStore *images;
    Objects crds;                  /* from --crds */
    struct SchemaFolders *schemas; /* NULL without --schemas */
    struct Repository *repository; /* around the input in hand; NULL for a chart */
    bool is_deployed; /* by Flux or Argo CD, among other releases that may provide for it */
} Context;

static inline void context_progress(const Context *c, Str activity, uint64_t done, uint64_t total)
{
    if (c->progress.update)
        c->progress.update(c->progress.data, activity, done, total);
}

#endif
