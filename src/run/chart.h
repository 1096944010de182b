/* What is done with a chart besides chart_check. */
#ifndef PREFLIGHT_RUN_CHART_H
#define PREFLIGHT_RUN_CHART_H

#include "chart/evaluate.h"

/* Checks the chart with each of its ci/NAME-values.yaml files. What is new gets a witness. */
void chart_check_ci_values(const ChartRun *run, Report *report);

/* `preflight render`. On false, `report` has a finding or a failure that says why. */
bool chart_render(Arena *a, const Options *options, Str path, Str *out, Report *report);

#endif
