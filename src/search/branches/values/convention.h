/* Values that suit a name, by the habits of chart authors and the fields of Kubernetes. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_VALUES_CONVENTION_H
#define PREFLIGHT_SEARCH_BRANCHES_VALUES_CONVENTION_H

#include "kube/schema.h"
#include "template/engine/value.h"

/* In all of these, `tag` goes into the names that they make up, to keep two values apart. */

/* A list or map for a key such as `extraVolumes`, or nil. `*field` is the Kubernetes field that it
 * is meant for. */
Value convention_collection(Arena *a, Str name, Str tag, Str *field);

/* A scalar for a key such as `port` or `interval`; nil when the name suggests none. */
Value convention_scalar(Arena *a, Str name, Str tag);

/* Whether a key such as `caCert` or `script` holds text of several lines. */
bool convention_is_document(Str name);

/* A small value that fits the schema; nil when that takes anything. */
Value convention_for_schema(Arena *a, Schema schema, Str name, Str tag);

/* Whether the schema has the value's types and fields. */
bool convention_fits(Schema schema, Value value);

#endif
