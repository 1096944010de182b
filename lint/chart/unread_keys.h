/* The keys of some values that no branch of any template reads. */
#ifndef PREFLIGHT_LINT_CHART_UNREAD_KEYS_H
#define PREFLIGHT_LINT_CHART_UNREAD_KEYS_H

#include "lint/chart/chart_run.h"

typedef VEC(const Slot *) Slots;

/* Of a section that is unread as a whole, only its top. */
typedef struct {
    Str path, parent; /* dotted */
    const ValueEntry *entry;
    Slots siblings; /* how the map that holds it is read */
    Span key, value;
} UnreadKey;

typedef struct {
    VEC(UnreadKey) list;
    Map switches; /* dotted paths of conditions and tags, and of the maps above them */
} UnreadKeys;

/* False when some template does not parse, or lies outside the tree. */
bool unread_keys_can_be_told(const HelmEngine *engine);
/* Leaves out what is the same in `defaults`, which may be nil. */
UnreadKeys unread_keys(Lint *lint, const Usage *usage, Value values, Value defaults);
/* Adds every word between `{{` and `}}`. */
void unread_keys_add_words(Arena *a, Map *words, Str text);

Str dotted_below(Arena *a, Str path, Str key);

#endif
