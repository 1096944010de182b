/* Reads a value's lineage as an expression over the values and flags. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_SOLVE_CONDITION_H
#define PREFLIGHT_SEARCH_BRANCHES_SOLVE_CONDITION_H

#include "search/branches/solve/trace.h"
#include "search/branches/values/subject.h"

/* Of one expression; the rest counts as constant. */
enum { CONDITION_MAX_NODES = 300, CONDITION_MAX_DEPTH = 24 };

typedef struct {
    KeyPath path;
    Value value;
} Operand;

/* All that an expression is made of. */
typedef struct {
    VEC(Operand) inputs;
    VEC(Value) constants;          /* the scalars that are not inputs */
    VEC(const Lineage *) includes; /* helpers whose output is more than one printed value */
    bool tests_kind, compares, compares_versions, has_fallback, counts;
} Terms;

/* The value or flag that `v` is. False when it is computed, or nothing that a user sets. */
bool condition_path(const Subject *subject, Arena *a, Value v, KeyPath *out);
/* The same for an entry of `map`, whether or not it is there. */
bool condition_member_path(const Subject *subject, Arena *a, Value map, Str key, KeyPath *out);

/* `v` with the lineage that it had before `get`, `index` or a trip through YAML handed it on. */
Value condition_unwrap(Value v);

Terms condition_terms(const Subject *subject, Arena *a, Value v);

/* What the expression would give after `change`, if it called the same helpers. False when it
 * would fail. An `and` or `or` that would go on to arguments not yet seen gives `hope`. It adds
 * its cost to `*work`. */
bool condition_evaluate(const Subject *subject, Arena *a, Value v, Scenario change, bool hope,
                        Value *out, size_t *work);

/* The name of the function that gave `v`; empty when it is no call. */
Str condition_function(Value v);

#endif
