/* Private to src/fix: the search for the edits that cure one fault. */
#ifndef PREFLIGHT_SEARCH_FIX_CURE_H
#define PREFLIGHT_SEARCH_FIX_CURE_H

#include "search/fix/draft.h"
#include "search/fix/verdict.h"

typedef struct {
    const FixSubject *subject;
    Arena *arena;             /* for drafts */
    VEC(const void *) guards; /* settings that an edit must not harm */
    size_t bytes_left;
} Fixer;

/* Where a fault shows. */
typedef struct {
    const void *setting;
    const void *whole; /* that `setting` was narrowed from; else NULL */
    size_t page, document;
    Finding *owner;
} Site;

FixPages fixer_render(Fixer *fixer, Arena *a, const void *setting, const Draft *draft, bool traced);

/* Whether `after` keeps the meaning of what `before` renders under the setting. */
bool fixer_is_harmless(Fixer *fixer, const void *setting, const Draft *before, const Draft *after);

typedef struct {
    const Draft *draft; /* NULL when there is no edit, or none that is clearly right */
    Str choices;        /* help for a person, when two edits are sound and differ in meaning */
} Cure;

/* `draft` with the edits that leave the fault's document clean. `fault` is one of `document`'s. */
Cure cure_fault(Fixer *fixer, const Draft *draft, Site site, const Document *document,
                const Diag *fault);

#endif
