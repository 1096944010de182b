/* A scenario is what the explorer adds to the given values and flags: an ordered list of choices.
 * Scenarios are never changed; every operation makes a new one. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_VALUES_SCENARIO_H
#define PREFLIGHT_SEARCH_BRANCHES_VALUES_SCENARIO_H

#include "base/core/source.h"
#include "template/analysis/keypath.h"

/* Where a value comes from. The last three are made-up content, in the order in which they are
 * tried; what a value proves is for judge/evidence.h to say. */
typedef enum {
    BASIS_EXACT,   /* a boolean, a flag, or a constant that the template compares with */
    BASIS_EMPTIED, /* a default replaced by "", 0 or [] */
    BASIS_NULLED,  /* a default map removed */
    BASIS_CERTAIN, /* its name and the place where it lands agree on its shape */
    BASIS_LIKELY,  /* shaped after its name, an example or a schema */
    BASIS_GUESS,
} Basis;

typedef struct {
    KeyPath path;
    Value value;
    uint8_t basis; /* a Basis */
    uint8_t shape; /* which of the path's shapes it is, from 1; 0 for none */
} Choice;

/* A choice comes after those above its path. */
typedef struct {
    const Choice *items;
    size_t len;
} Scenario;

static inline bool choice_is_made_up(const Choice *choice)
{
    return choice->basis >= BASIS_CERTAIN;
}

/* Copies all that it points to. */
Scenario scenario_copy(Arena *a, Scenario s);
Scenario scenario_of(Arena *a, Choice choice);
/* A choice of `more` replaces those at and below its path. */
Scenario scenario_join(Arena *a, Scenario base, Scenario more);
/* With another choice for the path at `index`. Those inside it stay. */
Scenario scenario_replace(Arena *a, Scenario s, size_t index, Choice choice);
/* Without the choices at and below `path`. */
Scenario scenario_without(Arena *a, Scenario s, KeyPath path);
/* The choices marked in `keep`, but for those inside a value that is not kept. */
Scenario scenario_subset(Arena *a, Scenario s, const bool *keep);

const Choice *scenario_find(Scenario s, KeyPath path);
/* The innermost choice at or above `path`. */
const Choice *scenario_covering(Scenario s, KeyPath path);
bool scenario_includes(Scenario s, Scenario part);
/* Independent of the order. */
uint64_t scenario_hash(Scenario s);
uint64_t choice_hash(const Choice *choice);

/* The values as a last -f file. A list replaces the default one, so a choice inside a list brings
 * along the rest of that list from `defaults`. All that a choice holds gets a lineage below `root`,
 * with a span in `marker` (which may be NULL) that starts at the choice's index. */
Value scenario_overlay(Arena *a, Scenario s, Value defaults, const Lineage *root,
                       const Source *marker);

/* A copy whose every part has the lineage of its place, with the span `at`. */
Value scenario_adopt(Arena *a, Value v, const Lineage *place, Span at);

#endif
