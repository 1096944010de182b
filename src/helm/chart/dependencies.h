/* Conditions, tags and import-values. */
#ifndef PREFLIGHT_HELM_CHART_DEPENDENCIES_H
#define PREFLIGHT_HELM_CHART_DEPENDENCIES_H

#include "helm/chart/session.h"

/* A declared dependency has a switch of its own: it may have no subchart that answers to it. */
typedef struct {
    bool *units;         /* by unit; the start of one block of `size` that holds them all */
    bool **dependencies; /* by unit, then by position in Chart.yaml */
    size_t size;
} Switches;

/* Decides which subcharts `given` switches on. It is not changed. */
bool dependencies_decide(const HelmSession *session, Arena *a, Value given, Switches *out,
                         HelmError *error);

/* Each unit's defaults as Helm rewrites them for import-values, in the session's arena. */
bool dependencies_import(const HelmSession *session, const Switches *switches, Value **defaults,
                         HelmError *error);

typedef struct {
    Str child, parent; /* dotted paths; the parent "." is the top */
} Import;

/* False for an item of import-values that is neither a name nor a child and a parent. */
bool dependencies_read_import(Arena *a, const Node *item, Import *out);

#endif
