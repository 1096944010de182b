/* Rendering a chart without checking it. */
#ifndef PREFLIGHT_INPUT_DRIVERS_CHART_H
#define PREFLIGHT_INPUT_DRIVERS_CHART_H

#include "search/trial/evaluate.h"

/* `preflight render`. On false, `report` has a finding or a failure that says why. */
bool chart_render(Arena *a, const Options *options, Str path, Str *out, Report *report);

#endif
