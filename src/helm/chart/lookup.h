/* Helm's `lookup`. A live cluster answers it in full. Facts know what exists, but not all that it
 * holds; with neither, it finds nothing. An answer that may be wrong is a guess. */
#ifndef PREFLIGHT_HELM_CHART_LOOKUP_H
#define PREFLIGHT_HELM_CHART_LOOKUP_H

#include "cluster/client/live.h"
#include "cluster/facts/facts.h"
#include "template/engine/template.h"

#define LOOKUP_GUESS_NOTE "this rests on what `lookup` finds, which only the cluster can tell"

typedef struct LookupSource {
    Live *live; /* may be NULL */
    const Facts *facts;
    const Objects *crds;    /* by unit: crds/, which a first install creates before it renders */
    bool withholds_secrets; /* a Secret keeps its keys, and every value is a stand-in */
} LookupSource;

typedef struct LookupNote {
    Str kind, why;        /* of a guess */
    const Object *secret; /* whose data a template was given */
    const struct LookupNote *next;
} LookupNote;

/* What the files of one release have asked. Each note lives in the arena of its render. */
typedef struct Lookups {
    const LookupSource *source; /* NULL under `helm template` */
    const bool *enabled;        /* by unit */
    size_t unit_count;
    bool is_upgrade;
    const LookupNote *guesses, *secrets; /* the newest first */
    size_t guess_count;
} Lookups;

/* The template function. Call.host is the release's Lookups. */
Value lookup_run(Call *call);

/* Whether a traced value was made from what a `lookup` gave. */
bool lookup_feeds(Value value);
/* Whether a traced error might not happen in a cluster that holds what was looked up. */
bool lookup_may_avert(const TemplateError *error);

#endif
