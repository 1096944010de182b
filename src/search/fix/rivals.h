/* Private to src/search/fix: whether a cure is the only sound reading of a document. The checks
 * offer the few likeliest moves; this tries every other slip that a hand could have made. */
#ifndef PREFLIGHT_SEARCH_FIX_RIVALS_H
#define PREFLIGHT_SEARCH_FIX_RIVALS_H

#include "search/fix/cure.h"

typedef struct {
    bool is_clear;
    Str choices; /* as help for a person, if there is a rival */
} Doubt;

/* `cured` is `found` with some lines moved. If they differ in more than that, there is nothing to
 * compare, and the result is clear. */
Doubt rivals_search(Fixer *fixer, Arena *a, const Document *found, const Document *cured);

#endif
