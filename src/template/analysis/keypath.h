/* Places in the values, as strings: they hash, compare and nest by prefix. Each step is a key, or
 * a marked list index, followed by a NUL. The empty string is the root. */
#ifndef PREFLIGHT_TEMPLATE_ANALYSIS_KEYPATH_H
#define PREFLIGHT_TEMPLATE_ANALYSIS_KEYPATH_H

#include "template/engine/value.h"

typedef Str KeyPath;

typedef struct {
    Str key;
    long index; /* -1 for a key */
} PathStep;

/* Flags of `helm template` are chosen like values, under paths that no key can spell. */
#define KEYPATH_KUBE_VERSION S("\2kube\0")
#define KEYPATH_NAMESPACE S("\2namespace\0")
#define KEYPATH_RELEASE S("\2release\0")
#define KEYPATH_UPGRADE S("\2upgrade\0")
#define KEYPATH_APIS S("\2api\0") /* followed by one key: the API's name */

static inline bool keypath_is_flag(KeyPath path)
{
    return path.len && path.ptr[0] == '\2';
}

KeyPath keypath_key(Arena *a, KeyPath parent, Str key);
KeyPath keypath_item(Arena *a, KeyPath parent, size_t index);
/* From keys joined by dots, below `parent`. */
KeyPath keypath_dotted(Arena *a, KeyPath parent, Str keys);

/* Takes the first step off `*rest`; false at its end. */
bool keypath_next(KeyPath *rest, PathStep *step);
KeyPath keypath_parent(KeyPath path);
/* The last step that is a key. */
Str keypath_name(KeyPath path);
/* As a person writes it: a.b[0].c */
Str keypath_text(Arena *a, KeyPath path);

bool keypath_enters_list(KeyPath path);
/* Whether its last step is an index. */
bool keypath_is_item(KeyPath path);

/* NULL when something on the way is absent. */
const Value *keypath_step(const Value *at, PathStep step);
const Value *keypath_find(const Value *root, KeyPath path);

#endif
