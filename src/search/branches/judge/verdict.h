/* Decides whether a fault that some scenario shows is the chart's own. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_JUDGE_VERDICT_H
#define PREFLIGHT_SEARCH_BRANCHES_JUDGE_VERDICT_H

#include "search/branches/judge/fault.h"

/* A fault with the least that shows it. */
typedef struct {
    Fault fault;
    Pages pages;
    Scenario witness;
    Severity severity; /* at most */
    const char *doubt; /* why that is less than an error, or NULL */
} Suspect;

typedef VEC(Suspect) Suspects;

/* Drops the choices that could not be part of a witness for such a fault. False if the fault goes
 * with them, which saves shrinking it. */
bool verdict_narrow(Worker *worker, Arena *a, Pages pages, Scenario *scenario, Fault fault);

/* Shrinks `scenario`, which shows `fault`. A syntax error may turn into another on the way, but
 * not into one of `settled`. The result borrows the scenario's values. */
Suspect verdict_shrink(Worker *worker, Arena *a, Pages pages, Scenario scenario, Fault fault,
                       const KeySet *settled);

/* False when the table drops it. Otherwise it sets `severity` and `doubt`. */
bool verdict_holds(Worker *worker, Arena *a, Suspect *suspect);

/* Takes the second item out of made-up lists and maps, where the fault does not need it. */
void verdict_trim(Worker *worker, Arena *a, Suspect *suspect);

#endif
