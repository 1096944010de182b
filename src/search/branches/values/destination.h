/* The field of Kubernetes under which a value is printed, and whether that field takes it. The
 * rules' own walk beside the schema decides. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_VALUES_DESTINATION_H
#define PREFLIGHT_SEARCH_BRANCHES_VALUES_DESTINATION_H

#include "kube/schema.h"
#include "search/branches/values/shape.h"

/* It is the value of a key or lines of its own, and not a part of a scalar or of a text. */
bool destination_is_whole(const Slot *slot);

/* Of one of the levels that are open at a landing. */
Schema destination_schema(Shaper *shaper, const Landing *landing, const YamlLevel *level);

/* Missing fields do not count, since the template or a default may add them. */
bool destination_takes(Shaper *shaper, Schema schema, Value value);

typedef enum {
    FIT_UNKNOWN, /* no schema says what the field takes */
    FIT_NOWHERE,
    FIT_NEARBY,    /* not where it lands, but a field that is still open on the line above */
    FIT_KEY_ABOVE, /* the same, and that line is the field's key with nothing under it */
    FIT_HERE,
} Fit;

/* A string that lands as lines of its own is read as YAML. */
Fit destination_fit(Shaper *shaper, const Landing *landing, Value value);

#endif
