/* Private to src/fix: edited texts. No edit adds or removes a line, so a line's number means the
 * same in every draft. */
#ifndef PREFLIGHT_SEARCH_FIX_DRAFT_H
#define PREFLIGHT_SEARCH_FIX_DRAFT_H

#include "search/fix/fix.h"

/* One step: a file's text before and after it. */
struct Draft {
    const Draft *previous;
    const Source *before, *after;
    Finding *owner;     /* whose cure it is */
    bool is_as_advised; /* it is the move that the owner's help describes */
};

Draft *draft_add(Arena *a, const Draft *previous, const Source *before, Str text, Finding *owner);

/* Gives each owner its edits and the help that goes with them, and with `with_changes` the report
 * each edited file. */
void draft_publish(Arena *scratch, const Draft *draft, Report *report, bool with_changes);

#endif
