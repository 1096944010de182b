/* Says which parts of a chart were not there to be checked. */
#ifndef PREFLIGHT_INPUT_DRIVERS_CHART_GAPS_H
#define PREFLIGHT_INPUT_DRIVERS_CHART_GAPS_H

#include "lint/chart/chart_run.h"

/* Lists missing dependencies, links that are not followed, and manifests that Helm does not
 * install. Sets `run->incomplete`. */
void chart_gaps_list(ChartRun *run, Report *report);

/* For a chart whose own templates did not render: a failure, if a dependency is missing. */
void chart_gaps_fail(const ChartRun *run, Report *report);

#endif
