/* Rendering a chart without checking it. */
#ifndef PREFLIGHT_RUN_CHART_H
#define PREFLIGHT_RUN_CHART_H

#include "chart/evaluate.h"

/* `preflight render`. On false, `report` has a finding or a failure that says why. */
bool chart_render(Arena *a, const Options *options, Str path, Str *out, Report *report);

#endif
