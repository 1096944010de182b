/* Confirms a suspect on the whole chart, and words its finding. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_JUDGE_WITNESS_H
#define PREFLIGHT_SEARCH_BRANCHES_JUDGE_WITNESS_H

#include "search/branches/judge/verdict.h"

/* Renders the whole chart as `helm template` would, and adds to `suspect->witness` whatever gets it
 * past the chart's refusals. The finding lives in the worker's arena. NULL when the fault does not
 * show there, or the chart refuses the witness. */
Finding *witness_confirm(Worker *worker, Suspect *suspect);

/* The choices as values and flags for Helm, in the worker's arena. */
Setting witness_setting(Worker *worker, Scenario witness);

#endif
