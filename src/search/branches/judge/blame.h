/* Tells the chart's faults from ours, as far as one traced probe can. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_JUDGE_BLAME_H
#define PREFLIGHT_SEARCH_BRANCHES_JUDGE_BLAME_H

#include "search/branches/judge/fault.h"

/* Whether the diagnostic is about content that we made up. */
bool blame_is_ours(Worker *worker, const Outcome *outcome, const Diag *d);

/* A choice that plainly causes a failure or a syntax error; NULL when finding it takes a search. */
const Choice *blame_culprit(Worker *worker, const Outcome *outcome, const Diag *d);

#endif
