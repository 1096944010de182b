/* How Helm lays values over a chart's defaults.
 *
 * Helm works in place on deep copies. Here a map that is marked `shared` (journal.h) stands for
 * such a copy that has not been made yet: it is copied on its first change, and any other map is
 * changed in place. So each function returns the map to use from then on. */
#ifndef PREFLIGHT_HELM_CHART_COALESCE_H
#define PREFLIGHT_HELM_CHART_COALESCE_H

#include "helm/chart/engine.h"

typedef struct {
    Arena *arena;
    int helm_version;
    const Value *defaults; /* by unit; shared */
    const bool *enabled;   /* by unit */
    bool keep_nulls;       /* a null does not delete a default yet */
    /* Helm decides on a chart's own dependencies before it has renamed those further down. */
    bool undecided;
    HelmError *error;
} Coalescer;

/* Fills `*values` from the defaults of `unit` and of the subcharts below it. */
bool coalesce_unit(const Coalescer *c, const HelmUnit *unit, Value *values);

/* Adds to `winner` what only `loser` has, at any depth, and keeps nulls. */
Value coalesce_tables(Arena *a, Value winner, Value loser);

/* A copy that may be coalesced without touching `values`. */
Value coalesce_fork(Arena *a, Value values);

#endif
