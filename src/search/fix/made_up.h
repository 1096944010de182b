/* Private to src/search/fix: a fault on another branch shows under values that the search made up.
 * An edit that only suits those would break a chart that works with its real ones. */
#ifndef PREFLIGHT_SEARCH_FIX_MADE_UP_H
#define PREFLIGHT_SEARCH_FIX_MADE_UP_H

#include "search/fix/verdict.h"

/* Whether moving lines, which turns `found` into `cured`, is called for only by a made-up value.
 * `fault` is one of `found`'s. */
bool made_up_value_decides(const FixSubject *subject, Arena *a, const Diag *fault,
                           const Document *found, const Document *cured);

#endif
