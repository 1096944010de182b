/* Finds choices that would turn a recorded condition the other way. A solution is a proposal: only
 * the next render shows whether it works. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_SOLVE_SOLVE_H
#define PREFLIGHT_SEARCH_BRANCHES_SOLVE_SOLVE_H

#include "search/branches/solve/condition.h"
#include "search/branches/values/shape.h"

enum { SOLVE_MAX_SOLUTIONS = 6, SOLVE_MAX_STEPS = 1000 };

/* The best first. They borrow from the render. */
typedef struct {
    Scenario items[SOLVE_MAX_SOLUTIONS];
    size_t len;
} Solutions;

typedef struct {
    Shaper *shaper;
    Arena *arena; /* the render's */
    const Trace *trace;
    size_t steps;
    const Decision *decision; /* when known, solutions that keep the guards around it go first */
} Solver;

/* For `condition` to be true or false, as `wanted`; it must now be the opposite. */
Solutions solve_truth(Solver *solver, Value condition, bool wanted);

/* For a decision to go the other way. */
Solutions solve_decision(Solver *solver, const Trail *arm);

/* For a decision on a variable that an earlier arm sets, as in `$errors = append $errors "..."` or
 * `$found = true`: for that arm to go the other way. */
Solutions solve_assignment(Solver *solver, int32_t decision);

/* The outermost of `decision` and those around it that `change` would turn; else DECISION_NONE. */
int32_t solve_broken_guard(Solver *solver, int32_t decision, Scenario change);

#endif
