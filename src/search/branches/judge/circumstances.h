/* The experiments that tell the table what it needs to know about a suspect. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_JUDGE_CIRCUMSTANCES_H
#define PREFLIGHT_SEARCH_BRANCHES_JUDGE_CIRCUMSTANCES_H

#include "search/branches/judge/table.h"
#include "search/branches/judge/verdict.h"

/* Stops as soon as what it knows makes the table drop the fault. */
Circumstances circumstances_of(Worker *worker, Arena *a, const Suspect *suspect);

#endif
