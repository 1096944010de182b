/* Faults between the objects of several files, which no search of one page can see. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_SEARCH_WHOLE_H
#define PREFLIGHT_SEARCH_BRANCHES_SEARCH_WHOLE_H

#include "search/branches/judge/verdict.h"

enum {
    WHOLE_FAULT_LIMIT = 8,
    WHOLE_TEXT_LIMIT = 24 << 20, /* of all the files together; what is past it is not read */
};

/* Renders every page under `all`, and shrinks each such fault to a witness. They live in `a`. */
Suspects whole_search(Worker *worker, Arena *a, Scenario all);

#endif
