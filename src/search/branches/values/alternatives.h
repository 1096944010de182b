/* What else a user might have written in place of a value that we made up. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_VALUES_ALTERNATIVES_H
#define PREFLIGHT_SEARCH_BRANCHES_VALUES_ALTERNATIVES_H

#include "search/branches/values/shape.h"

/* Choices for the same path, each of another shape. They live in `a`, or in the shaper. */
Scenario alternatives_to(Shaper *shaper, Arena *a, const Choice *choice);

#endif
