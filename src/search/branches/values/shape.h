/* Makes up values that a user of the chart could have written. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_VALUES_SHAPE_H
#define PREFLIGHT_SEARCH_BRANCHES_VALUES_SHAPE_H

#include "cluster/packs/pack.h"
#include "search/branches/values/subject.h"

enum { SHAPE_MAX = 6, SHAPE_MAX_DEPTH = 8, SHAPE_MAX_PARTS = 2000 };

/* Every plausible shape of a value at one path, the likeliest first. None is empty or false. */
typedef struct {
    Choice items[SHAPE_MAX];
    size_t len; /* at least 1 */
} Shapes;

typedef VEC(const Convention *) Conventions;

/* One thread's cache. */
typedef struct {
    const Subject *subject;
    Arena *arena;
    Map known;
    PackList conventions;
    Conventions ordinary; /* see conventions_ordinary */
    size_t parts;         /* made for the present value */
} Shaper;

const Shapes *shapes_at(Shaper *shaper, KeyPath path);

/* A map at `path` with just the fields that the templates read without asking first. */
Value shape_least_map(Shaper *shaper, KeyPath path);

/* A list or map of one entry with a second, similar one; anything else as it is. */
Value shape_grow(Arena *a, Value value);

/* The YAML text of a value, as a string. */
Value shape_as_text(Arena *a, Value value);

#endif
