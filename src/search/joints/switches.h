/* Sets of switches that together render every file of a chart. */
#ifndef PREFLIGHT_SEARCH_JOINTS_SWITCHES_H
#define PREFLIGHT_SEARCH_JOINTS_SWITCHES_H

#include "search/branches/search/search.h"

enum { SWITCH_SET_LIMIT = 4 };

/* `fullest` has, by page, the scenario that renders most of it. The first set has all switches that
 * agree; each further one is for files that need another constant, such as `kind: Deployment`. */
Scenarios switch_sets(Arena *a, const Subject *subject, const Release *given,
                      const Scenario *fullest);

#endif
