/* Which text of the root chart's templates the given values run. */
#ifndef PREFLIGHT_LINT_TEMPLATE_REACHED_H
#define PREFLIGHT_LINT_TEMPLATE_REACHED_H

#include "lint/chart/chart_run.h"

/* Takes out the diagnostics in branches and helpers that they do not run, and in the defaults. */
void reached_keep(const ChartRun *run, Diags *diags);

#endif
