/* The experiments on one suspect: each renders its witness again with one thing changed, and sees
 * whether the fault stays. Private to circumstances.c and inquiry*.c. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_JUDGE_INQUIRY_H
#define PREFLIGHT_SEARCH_BRANCHES_JUDGE_INQUIRY_H

#include "search/branches/judge/verdict.h"

typedef struct {
    Worker *worker;
    Arena *a;
    const Suspect *suspect;
    Circumstances known;
    /* From the render of the witness, which the next probe overwrites. */
    bool *is_open; /* by choice: we made it up, and it might have had another shape */
    Scenario blanks, absent, empty, guards;
    Scenario lists; /* of those, the ones that left a `range` empty */
    Str name;       /* the text that the fault points at */
    size_t name_count;
} Inquiry;

Outcome *inquiry_render(Inquiry *q, Scenario scenario);
bool inquiry_shows(Inquiry *q, const Outcome *outcome);
bool outcome_is_readable(const Outcome *outcome);
size_t outcome_count_text(const Outcome *outcome, Str name);

/* These two read the render of the witness, in which `d` is the fault. The first sets
 * `known.weakest`. */
void inquiry_weigh(Inquiry *q, const Outcome *outcome, const Diag *d);
void inquiry_note_blanks(Inquiry *q, const Outcome *outcome, const Diag *d);

/* See Circumstances. */
bool inquiry_needs_blank(Inquiry *q);
bool inquiry_needs_companion(Inquiry *q);
/* Whether the fault goes away with another shape or name of a value that we made up. */
bool inquiry_works_otherwise(Inquiry *q);

#endif
