/* Reading YAML as Helm reads it into a Go struct: keys match in any letter case, and a number or
 * a boolean becomes a string where one is wanted. */
#ifndef PREFLIGHT_HELM_CHART_FIELDS_H
#define PREFLIGHT_HELM_CHART_FIELDS_H

#include "helm/chart/error.h"

/* Keeps the first fault, so that a caller reads all its fields and then asks once. */
typedef struct {
    Arena *arena;
    HelmError *error;
    bool failed;
} Fields;

const Node *fields_find(const Node *map, const char *key);

const Node *fields_expect(Fields *f, const Node *node, NodeKind kind, const char *what);

Str fields_string(Fields *f, const Node *map, const char *key);
bool fields_bool(Fields *f, const Node *map, const char *key);
StrVec fields_strings(Fields *f, const Node *map, const char *key);
const Node *fields_string_map(Fields *f, const Node *map, const char *key);

/* Any scalar as such a string. */
Str fields_scalar_text(Arena *a, const Node *node);

#endif
