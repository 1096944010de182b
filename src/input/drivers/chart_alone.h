/* Recognises a chart that is not meant to be installed with nothing but its own files. */
#ifndef PREFLIGHT_INPUT_DRIVERS_CHART_ALONE_H
#define PREFLIGHT_INPUT_DRIVERS_CHART_ALONE_H

#include "search/trial/evaluate.h"

/* Whether the defaults fail for want of what only a parent chart can supply. */
bool chart_needs_parent(const ChartRun *run, const Evaluation *given);

/* For such a chart: what it lacks is no finding, and it could not be checked. */
void chart_fail_without_parent(const ChartRun *run, Report *report);

/* Why a diagnostic of the defaults proves nothing about an install, or NULL. */
const char *chart_why_not_installed(const ChartRun *run, const Evaluation *given, const Diag *d);

#endif
