/* Finds the few choices of a scenario that matter. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_JUDGE_SHRINK_H
#define PREFLIGHT_SEARCH_BRANCHES_JUDGE_SHRINK_H

#include "search/branches/values/scenario.h"

typedef bool ScenarioTest(void *context, Scenario scenario);

/* A part of `scenario` that still passes `test`, and from which no single choice can be dropped. */
Scenario shrink(Arena *a, Scenario scenario, ScenarioTest *test, void *context);

#endif
