/* The built-in objects that templates see beside .Values and .Files, with their Go types. */
#ifndef PREFLIGHT_HELM_CHART_OBJECTS_H
#define PREFLIGHT_HELM_CHART_OBJECTS_H

#include "helm/chart/engine.h"

/* The type of `$`, .Values and .Template. */
const GoType *object_values_type(int helm_version);

/* `switched_on` has a flag for each of the chart's dependencies. */
Value object_chart(Arena *a, const HelmUnit *unit, const bool *switched_on, int helm_version);
Value object_template(Arena *a, const HelmTemplate *template, int helm_version);

/* False for a release name or a version that Helm refuses. */
bool object_release(Arena *a, const HelmTarget *target, Value *out, HelmError *error);
bool object_capabilities(Arena *a, const HelmTarget *target, int helm_version, Value *out,
                         HelmError *error);

/* A struct with a copy of `fields`, one for each that `type` has. */
Value object_struct(Arena *a, const GoType *type, const Value *fields);

/* The lineage of something that no file sets. */
const Lineage *object_place(Arena *a, const Lineage *parent, const char *key);

#endif
