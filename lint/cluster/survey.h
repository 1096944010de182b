/* The survey that the checks of a release's environment share. */
#ifndef PREFLIGHT_LINT_CLUSTER_SURVEY_H
#define PREFLIGHT_LINT_CLUSTER_SURVEY_H

#include "lint/check.h"
#include "placement/survey.h"

/* Built once for each release. */
Survey *lint_survey(Lint *lint);

#endif
