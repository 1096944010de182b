/* Chart.yaml, requirements.yaml and their lock files. */
#ifndef PREFLIGHT_HELM_CHART_METADATA_H
#define PREFLIGHT_HELM_CHART_METADATA_H

#include "helm/chart/chart.h"

/* Reads and validates them as Helm does. `requirements` may be NULL. */
bool metadata_read(Arena *a, const Source *chart_yaml, const Source *requirements,
                   ChartMetadata *out, HelmError *error);
/* Chart.lock or requirements.lock, which Helm has to be able to read. Sets `locked` in each
 * dependency for which it holds a version in the range. */
bool metadata_read_lock(Arena *a, const Source *lock, ChartMetadata *metadata, HelmError *error);

/* The key under which a dependency's values live: its alias, else its name. */
static inline Str dependency_key(const ChartDependency *dependency)
{
    return dependency->alias.len ? dependency->alias : dependency->name;
}

/* False also when either does not parse, as in Helm. */
bool metadata_version_fits(Arena *a, Str constraint, Str version);

#endif
