/* The survey that the checks of a release's environment share. */
#ifndef PREFLIGHT_LINT_CLUSTER_SURVEY_H
#define PREFLIGHT_LINT_CLUSTER_SURVEY_H

#include "cluster/placement/operands.h"
#include "lint/check.h"

/* Built once for each release. */
Survey *lint_survey(Lint *lint);
const PlannedOperands *lint_operands(Lint *lint);

#endif
