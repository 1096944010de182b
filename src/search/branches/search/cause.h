/* Reads from a broken render which choices broke it, to spare most probes of a bisection. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_SEARCH_CAUSE_H
#define PREFLIGHT_SEARCH_BRANCHES_SEARCH_CAUSE_H

#include "search/branches/judge/probe.h"

/* The part of `scenario` that the failing action and the conditions around it have read. For text
 * that does not parse, `d` is the error, and it is the part that wrote there. Only a guess. */
Scenario cause_guess(Worker *worker, Arena *a, const Outcome *outcome, const Diag *d,
                     Scenario scenario);

/* A failure that names the type which a mere guess of ours should have had: gives it that type. */
bool cause_retype(Worker *worker, Arena *a, const Outcome *outcome, Scenario *scenario);

#endif
