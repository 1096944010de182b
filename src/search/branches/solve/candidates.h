/* The values worth trying for one input of a condition. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_SOLVE_CANDIDATES_H
#define PREFLIGHT_SEARCH_BRANCHES_SOLVE_CANDIDATES_H

#include "search/branches/solve/condition.h"
#include "search/branches/values/shape.h"

typedef VEC(Choice) Choices;

/* The most natural first. They keep the input's type, unless the condition tests for types. */
Choices candidates_for(Shaper *shaper, Arena *a, const Operand *input, const Terms *terms);

#endif
