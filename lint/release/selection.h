/* What a Service, a budget, a policy or a monitor selects among the release's objects. */
#ifndef PREFLIGHT_LINT_RELEASE_SELECTION_H
#define PREFLIGHT_LINT_RELEASE_SELECTION_H

#include "lint/release/joints.h"

/* Past this many objects with a selector's rarest label, it is left unjudged. */
enum { SELECTION_CANDIDATE_LIMIT = 200 };

typedef struct {
    Objects selected;
    const Object *elsewhere; /* one that has the labels, in a namespace where it does not look */
    bool is_empty;           /* for certain: nothing there has the labels */
} Selection;

static inline bool reference_selects(const Reference *reference)
{
    return reference->row->by == REFERS_BY_LABELS || reference->row->by == REFERS_BY_SELECTOR;
}

/* The list of objects goes into `a`. */
Selection selection_of(Arena *a, Joints *joints, const Reference *selector);

/* The map of labels that it asks for; may be NULL. */
const Node *selection_wanted(const Reference *selector);
/* The labels by which it would select the object: its pods', or its own. */
const Node *selection_labels(const Reference *selector, const Object *object);
/* Whether `labels` answers to this one of the wanted labels. */
bool selection_has_label(const Node *labels, const Pair *wanted);
bool selection_looks_in(const Joints *joints, const Reference *selector, Str namespace);

#endif
