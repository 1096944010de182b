/* Renders pages with ordinary values, and reports those that break. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_ORDINARY_TRIALS_H
#define PREFLIGHT_SEARCH_BRANCHES_ORDINARY_TRIALS_H

#include "search/branches/ordinary/leads.h"

/* In one chart. */
enum { ORDINARY_TRIAL_LIMIT = 64, ORDINARY_WITNESS_LIMIT = 6 };

typedef struct {
    VEC(Finding *) findings; /* in the worker's arena */
    bool was_cut;
} OrdinaryResult;

OrdinaryResult ordinary_try(Worker *worker, const Leads *leads);

#endif
