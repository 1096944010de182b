/* Recognises one diagnostic across renders. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_JUDGE_FAULT_H
#define PREFLIGHT_SEARCH_BRANCHES_JUDGE_FAULT_H

#include "search/branches/judge/probe.h"
#include "search/branches/judge/table.h"

/* What a rule's findings can be trusted with. */
typedef enum {
    FAULT_CRASH,   /* the template fails */
    FAULT_SYNTAX,  /* its output is no YAML */
    FAULT_LAYOUT,  /* well-formed output in the wrong place, or parts that do not fit */
    FAULT_TYPE,    /* a field or a type that the API does not have */
    FAULT_CONTENT, /* anything else: it depends on what the values say */
} FaultClass;

typedef struct {
    const char *rule;
    FaultClass class;
    uint64_t key; /* its rule and template lines */
    bool needs_release;
    uint64_t words; /* its message */
    Row row;
    bool is_lack; /* a field is missing or empty */
} Fault;

static inline bool fault_blocks(Fault fault)
{
    return fault.class <= FAULT_SYNTAX;
}

FaultClass fault_class(const Diag *d);
/* Whether its rule looks at all the objects together. */
bool fault_needs_release(const Diag *d);

/* A traced probe that runs the checks which can show the fault. */
Outcome *fault_probe(Worker *worker, Pages pages, Scenario scenario, Fault fault);

/* These need a traced probe. */
Fault fault_of(Worker *worker, const Diag *d);
/* NULL when the outcome does not show it. */
const Diag *fault_find(Worker *worker, const Outcome *outcome, Fault fault);

/* Needs no trace: the same for the same complaint about the same rendered line. */
uint64_t fault_signature(const Diag *d);

/* What follows `key`, such as "kind:", at the top level of the rendered lines above it. */
Str fault_top_level(const Diag *d, Str key);

/* Whether a failed field chain meant the top level: `.Values` inside a `range`. */
bool failure_has_wrong_dot(const Failure *failure);

bool expr_calls_fail(const Expr *expr);
/* It fails while it words the message of a `fail`. The probe must be traced. */
bool failure_is_in_refusal(const Failure *failure);

#endif
