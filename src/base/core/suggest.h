/* "Did you mean": the known name nearest to a mistyped one. */
#ifndef PREFLIGHT_BASE_CORE_SUGGEST_H
#define PREFLIGHT_BASE_CORE_SUGGEST_H

#include "base/core/str.h"

/* Start with `Suggestion s = {.wanted = typed};`, offer each candidate, then read `best`,
 * which stays empty if none is near enough. */
typedef struct {
    Str wanted, best;
    size_t distance;
} Suggestion;

void suggest_offer(Suggestion *s, Str candidate);

/* Insertions, deletions, replacements and swaps, ignoring case. Large for very long strings. */
size_t edit_distance(Str a, Str b);

#endif
