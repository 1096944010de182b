/* The rules about a chart as a whole. Whoever loads the chart calls these. */
#ifndef PREFLIGHT_LINT_CHART_CHARTS_H
#define PREFLIGHT_LINT_CHART_CHARTS_H

#include "helm/chart/engine.h"
#include "lint/check.h"
#include "template/analysis/usage.h"

extern const Check check_invalid_chart, check_values_schema, check_unsupported_kube_version,
    check_unused_value, check_unknown_hook;

/* For an error of kind HELM_ERROR_INVALID. */
Diag *invalid_chart_report(Diags *diags, const HelmError *error);
/* For a file that Helm takes byte by byte. */
void invalid_chart_check_encoding(Diags *diags, const Source *source);
/* For files that Helm passes over without a word, because of how they were saved. */
void invalid_chart_check_passed_over(Diags *diags, const Chart *chart);

/* A schema that Helm cannot use is an error, and a remote `$ref` is unchecked. */
void values_schema_report_unusable(Diags *diags, const HelmRelease *release);
Diag *values_schema_report(Diags *diags, const HelmSchemaFault *found);

/* Reports unless the chart's kubeVersion allows the target; true if it does. */
bool kube_version_report(Diags *diags, const HelmEngine *engine, const HelmTarget *target);

/* For an object that Helm drops, which no other check gets to see. */
void unknown_hook_check(Lint *lint, const Object *object);

/* Reports each key of `given` that no branch reads. */
void unused_values_report(Diags *diags, const HelmEngine *engine, const Usage *usage, Value given);

#endif
