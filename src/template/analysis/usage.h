/* How the templates use their values, on every branch: read from the syntax trees, following
 * variables, `dict` arguments and helpers. Read-only once built. */
#ifndef PREFLIGHT_TEMPLATE_ANALYSIS_USAGE_H
#define PREFLIGHT_TEMPLATE_ANALYSIS_USAGE_H

#include "base/core/map.h"
#include "template/analysis/keypath.h"
#include "template/analysis/landing.h"
#include "template/engine/template.h"

/* Past these the analysis stops, and `complete` is false. */
enum { USAGE_STEP_LIMIT = 4000000, USAGE_CALL_DEPTH_LIMIT = 16 };

typedef enum {
    USE_TESTED = 1 << 0,  /* decides a branch, or has a fallback */
    USE_PRINTED = 1 << 1, /* written out as one scalar */
    USE_DUMPED = 1 << 2,  /* written out whole by toYaml and its like */
    USE_RANGED = 1 << 3,
    USE_AS_MAP = 1 << 4,
    USE_AS_LIST = 1 << 5,
    USE_AS_TEXT = 1 << 6,
    USE_AS_NUMBER = 1 << 7,
    USE_KIND_TESTED = 1 << 8, /* the template asks what type it has, so it may have several */
    USE_PASSED_ON = 1 << 9,   /* goes somewhere that the analysis cannot follow */
    USE_QUOTED = 1 << 10,
    USE_NIL_GUARDED = 1 << 11, /* `and .x .x.y`: the chart expects that it can be null */
    USE_OPTIONAL = 1 << 12,    /* the condition of an `if` or `with` can be this very value */
} Use;

/* One place in the values. All items of a list, and all entries of a map whose keys the user
 * chooses, share the slot `element`. */
typedef struct Slot {
    struct Slot *element;
    Map children; /* of Slot */
    unsigned uses;
    VEC(Value) literals; /* the constants that it is compared with */
    Landing landing;
    bool has_fallback; /* `default`, or an `else`, stands in when it is not set */
    Map written;       /* the keys that a template puts into it, with `set` */
    bool is_rewritten; /* it may gain any key, from a merge or a `set` with a computed key */
} Slot;

typedef struct {
    Arena *arena;
    const TemplateSet *set;
    bool is_chart; /* the data lies below `.Values`, rather than being the dot */
    Slot root;
    Map reached; /* the helpers that some file calls, keyed by the bytes of their address */
    Map calls;   /* those already followed, with their argument */
    Map loose;   /* keys that are read from something which the analysis has lost track of */
    const Template *running[USAGE_CALL_DEPTH_LIMIT]; /* the helpers being read, outermost first */
    size_t steps;
    bool complete;
    bool lacks_helper; /* one that is called is not there, so it may read any value */
} Usage;

Usage *usage_new(Arena *a, const TemplateSet *set, bool is_chart);
/* Adds a file whose values lie at `prefix`. */
void usage_add(Usage *usage, const Template *template, KeyPath prefix);

/* NULL when no template reads it by name or as an element. */
const Slot *usage_find(const Usage *usage, KeyPath path);
/* The slot of a map's entry; NULL-safe. */
const Slot *slot_child(const Slot *slot, Str key);
bool usage_reaches(const Usage *usage, const Template *helper);

static inline bool slot_has(const Slot *slot, unsigned uses)
{
    return slot && (slot->uses & uses);
}

#endif
