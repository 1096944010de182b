/* Work on helpers that one page can do for all. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_SEARCH_HELPERS_H
#define PREFLIGHT_SEARCH_BRANCHES_SEARCH_HELPERS_H

#include "search/branches/search/search.h"

/* Whether the arm runs inside a helper that only computes, such as one that gives a name or sets
 * defaults. It lays out no YAML, so its arms do the same for every caller. */
bool helpers_only_compute(Search *search, const Trail *arm);

/* Leaves each search those of its `deferred` arms that no page has taken, and that not too many
 * earlier pages are to go after. */
void helpers_share_out(Arena *a, Search *const *searches, size_t count, KeySet *taken);

#endif
