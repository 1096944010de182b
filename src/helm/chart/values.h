/* The values that a user gives: -f files and the --set flags. */
#ifndef PREFLIGHT_HELM_CHART_VALUES_H
#define PREFLIGHT_HELM_CHART_VALUES_H

#include "helm/chart/error.h"
#include "invocation/options.h"
#include "template/engine/value.h"

typedef struct {
    Value values;
    YamlDocuments documents; /* of the -f files */
} GivenValues;

/* One map from all the flags, in Helm's order. Every entry has a PATH lineage below "Values";
 * for a --set flag, its spans lie in a Source whose path is the flag's name. */
bool values_from_options(Arena *a, const ValuesOptions *options, int helm_version, GivenValues *out,
                         HelmError *error);

/* The documents of a values file that this Helm reads: all of them, or only the first. */
bool values_parse(Arena *a, const Source *source, bool all, YamlDocuments *out, HelmError *error);

/* A values file's documents, merged. `place` is the lineage of the map itself; NULL for none. */
bool values_from_documents(Arena *a, const YamlDocuments *documents, const Lineage *place,
                           Value *out, HelmError *error);

/* What a later -f does: maps merge, anything else replaces, nulls stay. Changes neither
 * argument; the result shares their parts. */
Value values_merge(Arena *a, Value base, Value overlay);

/* An empty map at the root of the values. */
Value values_empty(Arena *a);

/* Follows keys joined by dots. NULL when something on the way is absent or no map. */
const Value *values_at(Value values, Str path);

/* A deep copy whose lineage says that it lies at `place`. Entries keep the spans that they have,
 * or take those of `place`. With NULL, a plain deep copy. */
Value values_place(Arena *a, Value value, const Lineage *place);

/* Where a file or a flag sets this value; nowhere if none does. */
Span values_span(Value value);

#endif
