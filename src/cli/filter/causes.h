/* Shows the findings that one edit or one setting explains as one, with the others as related
 * places. */
#ifndef PREFLIGHT_CLI_FILTER_CAUSES_H
#define PREFLIGHT_CLI_FILTER_CAUSES_H

#include "cli/filter/scope.h"
#include "diag/report.h"

enum { CAUSE_MAX_PLACES = 50 }; /* past it, another finding begins */

/* Call it last: a suppression or a baseline entry is for one place, and must not hide the rest. */
void causes_join(Report *report, const Scopes *scopes);

#endif
