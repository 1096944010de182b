/* What the conditions of a traced render say about the settings of a witness. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_JUDGE_GUARDS_H
#define PREFLIGHT_SEARCH_BRANCHES_JUDGE_GUARDS_H

#include "search/branches/judge/probe.h"

typedef struct {
    bool is_named;   /* a condition compares this very value with the constant that it now is */
    bool is_version; /* it goes to semverCompare */
} Comparison;

Comparison guards_comparison(Worker *worker, const Outcome *outcome, const Choice *choice);

/* Whether one line of nested conditions reads all the settings that any condition reads: then
 * they are one setting and its guards. */
bool guards_are_nested(Worker *worker, const Outcome *outcome, Scenario settings);

/* Whether each of two rendered places lies behind a setting that the other does not depend on. */
bool guards_are_rivals(Worker *worker, const Outcome *outcome, Span one, Span other);

#endif
