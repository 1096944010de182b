/* Searches a chart's values for a setting that cures a missing CRD, or a DaemonSet without pods. */
#ifndef PREFLIGHT_SEARCH_REMEDY_REMEDY_H
#define PREFLIGHT_SEARCH_REMEDY_REMEDY_H

#include "search/trial/evaluate.h"

/* For one chart. Past these the search ends with what it has. */
enum {
    REMEDY_STEP_LIMIT = 20000000, /* template steps in trial renders */
    REMEDY_TRIAL_LIMIT = 3000,    /* renders */
    REMEDY_CHECK_LIMIT = 64,      /* of which are parsed and checked */
};

typedef struct RemedySearch RemedySearch;

/* Does no work yet. `given` must have had its EVALUATE_STRUCTURE. NULL if it did not render. */
RemedySearch *remedy_search_new(ChartRun *run, const Evaluation *given);

/* The CRDs that the chart ships only under other values. */
Objects remedy_optional_crds(RemedySearch *search);

/* Values, as JSON, that were rendered and seen to cure `d`, a diagnostic of `given`: no new error
 * comes, every object stays and every pod keeps its constraints. Empty when there are none, and
 * for other rules. */
Str remedy_find(RemedySearch *search, const Diag *d);

#endif
