/* Actions that an ordinary value of their field may break, read off the traces of the search. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_ORDINARY_LEADS_H
#define PREFLIGHT_SEARCH_BRANCHES_ORDINARY_LEADS_H

#include "search/branches/judge/probe.h"

typedef struct {
    const Page *page;
    Scenario scenario; /* reaches the action, and ends in `ordinary` */
    Choice ordinary;
    Span action;
    Str field;
    bool needs_quotes; /* rather than another form */
} Lead;

typedef VEC(Lead) Leads;

/* Its ordinary value is none at all: see absent_key.h. */
static inline bool lead_is_absence(const Lead *lead)
{
    return lead->ordinary.value.kind == VALUE_NIL;
}

/* Looks at each action once: `seen` remembers them, in `a`. Leads live in the worker's arena. */
void leads_note(Worker *worker, Arena *a, const Outcome *outcome, KeySet *seen, Leads *out);

#endif
