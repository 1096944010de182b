/* A chart's defaults are no install: its users fill in what values.yaml leaves blank. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_JUDGE_GIVEN_H
#define PREFLIGHT_SEARCH_BRANCHES_JUDGE_GIVEN_H

#include "search/branches/values/subject.h"

/* Where no values were given: a reference that leads nowhere only because a blank keeps its target
 * from being written, as `with .Values.password` may a Secret's key, becomes a note. An error that
 * a printed blank causes stays one, and its help names the blank; it is a note if the chart asks
 * for that value. */
void given_excuse_blanks(const Subject *subject, Arena *a, Report *report);

#endif
