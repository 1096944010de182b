/* Shrinks a file of test values to those that one fault needs. */
#ifndef PREFLIGHT_SEARCH_CI_CI_WITNESS_H
#define PREFLIGHT_SEARCH_CI_CI_WITNESS_H

#include "search/trial/evaluate.h"

typedef struct {
    Value values; /* under which it shows */
    Str cause;
    Str page;       /* the template that renders it; may be empty */
    uint64_t steps; /* that the whole chart took */
} CiFault;

typedef struct {
    size_t renders;
    uint64_t steps;
} CiBudget;

/* Faults with one cause have one rule, file and line. */
Str ci_cause_of_finding(Arena *a, const Finding *f);
Str ci_cause_of_diag(Arena *a, const Diag *d);
/* What an evaluation has cost. */
uint64_t ci_steps_of(const Evaluation *e);

/* The values as JSON. When the budget runs out, they are only longer. */
Str ci_witness(const ChartRun *run, Arena *a, const CiFault *fault, CiBudget budget);

#endif
