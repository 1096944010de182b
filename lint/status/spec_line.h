/* The line of a pod's spec that a symptom comes from. */
#ifndef PREFLIGHT_LINT_STATUS_SPEC_LINE_H
#define PREFLIGHT_LINT_STATUS_SPEC_LINE_H

#include "cluster/symptoms/symptoms.h"

/* Within the symptom's fields, the value that the message names; else the first of those fields;
 * else the container, or the object. `container` may be empty, and `seen` NULL. */
Span spec_line(const Object *object, Str container, const Sighting *seen);

#endif
