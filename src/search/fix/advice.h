/* Private to src/search/fix: an edit in words, so that a finding's help says what its fix does. */
#ifndef PREFLIGHT_SEARCH_FIX_ADVICE_H
#define PREFLIGHT_SEARCH_FIX_ADVICE_H

#include "search/fix/draft.h"

/* Empty where the help that the check gave describes the step already. */
Str advice_for(Arena *a, const Draft *step);

/* "move line 7 by 2 spaces to the left" */
Str advice_for_move(Arena *a, uint32_t line, bool is_block, int columns);

#endif
