/* Keys that values.schema.json offers and values.yaml leaves out. */
#ifndef PREFLIGHT_LINT_CHART_SCHEMA_KEYS_H
#define PREFLIGHT_LINT_CHART_SCHEMA_KEYS_H

#include "helm/chart/engine.h"

/* The chart's defaults, with a null for each such key in a map that they have. Its place is in no
 * file yet: most are read, so the schema is parsed for places only when one is asked for. */
Value schema_keys_add(Arena *a, const HelmUnit *unit);
bool schema_keys_added(Span key);

/* NULL if the file does not load. */
const Node *schema_keys_load(Arena *a, const HelmUnit *unit);
/* Of the key at a dotted path; nowhere if it is not found. */
Span schema_keys_place(const Node *schema, Str path);

#endif
