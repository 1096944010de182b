/* Takes every branch of a chart's or an operator's templates and checks what each one renders. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_SEARCH_EXPLORE_H
#define PREFLIGHT_SEARCH_BRANCHES_SEARCH_EXPLORE_H

#include "search/branches/values/subject.h"

/* One render that was checked. */
typedef struct {
    Value overlay;     /* a last -f; for an operator template, all of its data */
    HelmTarget target; /* of a chart */
    const Page *page;  /* the file that it was made for */
} Explored;

typedef VEC(Explored) Exploration;

typedef struct Explorer Explorer;

/* `given` holds the findings of the given values. */
Explorer *explore_begin(Subject *subject, Arena *a, const Report *given);
/* The two long parts, in order. They write only to memory of their own, so other work can run
 * beside them. The second renders the whole release, which leaves cores idle. */
void explore_search(Explorer *explorer);
void explore_confirm(Explorer *explorer);
/* After explore_search: for each of the subject's pages, the scenario that renders most of it. */
const Scenario *explore_fullest_by_page(const Explorer *explorer, Arena *a);
/* Adds the findings that need other values than those given, each with its witness, and the
 * coverage. For --fix and --diff the result lists every render; otherwise it is empty. */
Exploration explore_report(Explorer *explorer, Report *report);
/* For an operator template, after the search: all of the data with which it renders most. */
Value explore_fullest(Explorer *explorer);

#endif
