/* A first guess at the choices that make a render fail, to spare most probes of a bisection. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_SEARCH_CAUSE_H
#define PREFLIGHT_SEARCH_BRANCHES_SEARCH_CAUSE_H

#include "search/branches/judge/probe.h"

/* The part of `scenario` that the failing action, and the conditions around it, have read. */
Scenario cause_guess(Worker *worker, Arena *a, const Outcome *outcome, Scenario scenario);

#endif
