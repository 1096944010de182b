/* Values that suit a name, by the habits of chart authors and the fields of Kubernetes. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_VALUES_CONVENTION_H
#define PREFLIGHT_SEARCH_BRANCHES_VALUES_CONVENTION_H

#include "kube/schema.h"
#include "search/branches/values/shape.h"

bool convention_suits(const Convention *convention, Str name);
/* Those that propose an ordinary text for a field. */
const Conventions *conventions_ordinary(Shaper *shaper);

/* In all of these, `tag` goes into the names that they make up, to keep two values apart. */

/* The first that suits a key such as `extraVolumes`, or NULL. */
const Convention *convention_find(Shaper *shaper, ConventionForm form, Str name);
/* Nil for NULL. */
Value convention_value(Arena *a, const Convention *convention, Str tag);

/* A scalar for a key such as `port` or `interval`; nil when the name suggests none. */
Value convention_scalar(Shaper *shaper, Arena *a, Str name, Str tag);

/* A small value that fits the schema; nil when that takes anything. */
Value convention_for_schema(Shaper *shaper, Schema schema, Str name, Str tag);

#endif
