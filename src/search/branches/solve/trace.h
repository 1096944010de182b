/* What one render did, as far as the explorer cares. It lives in the render's arena. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_SOLVE_TRACE_H
#define PREFLIGHT_SEARCH_BRANCHES_SOLVE_TRACE_H

#include "base/core/map.h"
#include "template/engine/template.h"

/* Later decisions and prints of one render are not recorded. */
enum { TRACE_MAX_EVENTS = 50000 };

enum { DECISION_NONE = -1 };

/* An if, with or range that was run. */
typedef struct {
    const Trail *arm;
    int32_t outer;    /* the decision around it, also across calls */
    uint64_t context; /* tells apart the ways in which a helper is reached */
} Decision;

/* The decisions made during one include or tpl. */
typedef struct {
    const Lineage *call;
    int32_t first, end;
} Included;

typedef struct {
    Value value;
    int32_t outer;
    const Statement *statement;
} Printed;

typedef struct {
    uint64_t context;
    int32_t first;
    const Template *template;
} OpenCall;

typedef struct {
    Arena *arena;
    Tracer tracer;
    VEC(Decision) decisions;
    VEC(Included) includes;
    VEC(Printed) prints; /* only of values that were not written by a helper */
    /* While recording. */
    VEC(OpenCall) calls;
    int32_t open, first_of_last_call;
} Trace;

/* Pass `&trace->tracer` to the render. With `arms_only`, values have no lineage. */
Trace *trace_new(Arena *a, bool arms_only);

/* Forgets the calls and decisions that an error has left open. */
void trace_next_file(Trace *trace);

/* NULL when the call was not recorded. */
const Included *trace_included(const Trace *trace, const Lineage *call);

/* Names one arm of a decision's branch, in its context or in any. */
uint64_t decision_key(const Decision *decision, bool body, bool in_context);

#endif
