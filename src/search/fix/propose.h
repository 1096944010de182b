/* Private to src/fix: the edits that might cure a fault. They are guesses until rendered. */
#ifndef PREFLIGHT_SEARCH_FIX_PROPOSE_H
#define PREFLIGHT_SEARCH_FIX_PROPOSE_H

#include "diag/diag.h"

/* The cost of the move that a check likes best. What a template's own look suggests costs less. */
enum { SHIFT_COST = 10 };

typedef struct {
    const Source *file;
    Str text;
    int cost; /* how far it departs from what the author wrote; equals are equally likely */
} Proposal;

typedef struct {
    Arena *arena;
    VEC(Proposal) list;
} Proposals;

Proposals propose_for_fault(Arena *a, const Diag *fault);

/* Ignores a text that is unchanged or already there. */
void proposals_add(Proposals *out, const Source *file, Str text, int cost);

/* Moves the template or YAML lines that a shift's rendered lines came from. */
void propose_shift(Proposals *out, Shift shift, int cost);

/* Repairs trim markers, and `indent` for `nindent`, around the fault's line of rendered text. */
void propose_line_breaks(Proposals *out, const Diag *d);

/* Takes out trim markers that glue a list item or a `---` to a line shortly above the fault. */
void propose_ungluing(Proposals *out, const Diag *d);

/* The digits of the last `indent 4` or `nindent 4` in `text`, as a view into it; else empty. */
Str propose_find_width(Str text);

#endif
