/* .helmignore: which files of a chart's folder Helm leaves out. */
#ifndef PREFLIGHT_HELM_CHART_IGNORE_H
#define PREFLIGHT_HELM_CHART_IGNORE_H

#include "helm/chart/error.h"

typedef struct {
    Str pattern;
    bool negated, folders_only, whole_path;
} IgnoreRule;

typedef VEC(IgnoreRule) IgnoreRules;

/* `source` is NULL for a chart without the file: Helm still has a rule of its own. */
bool ignore_parse(Arena *a, const Source *source, IgnoreRules *rules, HelmError *error);

/* `name` is relative to the chart. */
bool ignore_matches(const IgnoreRules *rules, Str name, bool is_folder);

#endif
