/* ci/NAME-values.yaml: the values with which a chart's authors test it. */
#ifndef PREFLIGHT_SEARCH_CI_CI_VALUES_H
#define PREFLIGHT_SEARCH_CI_CI_VALUES_H

#include "search/trial/evaluate.h"
#include "search/trial/redact.h"

typedef struct CiValues CiValues;

/* `given` holds the findings of the given values. NULL when the chart has no such file. */
CiValues *ci_values_begin(const ChartRun *run, const Report *given);
/* Checks the chart with each file. It writes only to memory of its own. */
void ci_values_survey(CiValues *ci);
/* Adds what `report` does not have yet, each finding with a witness. */
void ci_values_report(CiValues *ci, Report *report);
/* Adds the values behind those findings. */
void ci_values_confide(const CiValues *ci, Arena *a, Confidential *what);

#endif
