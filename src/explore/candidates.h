/* The values worth trying for one input of a condition. */
#ifndef PREFLIGHT_EXPLORE_CANDIDATES_H
#define PREFLIGHT_EXPLORE_CANDIDATES_H

#include "explore/condition.h"
#include "explore/shape.h"

typedef VEC(Choice) Choices;

/* The most natural first. They keep the input's type, unless the condition tests for types. */
Choices candidates_for(Shaper *shaper, Arena *a, const Operand *input, const Terms *terms);

#endif
