/* The survey that the checks of a release's environment share. */
#ifndef PREFLIGHT_LINT_CLUSTER_SURVEY_H
#define PREFLIGHT_LINT_CLUSTER_SURVEY_H

#include "cluster/placement/operands.h"
#include "lint/check.h"

/* Built once for each release. */
Survey *lint_survey(Lint *lint);
const PlannedOperands *lint_operands(Lint *lint);

/* For a finding about an operand: the object that it is about, where it goes, and how sure it is.
 */
void lint_focus_operand(Lint *lint, const PlannedOperand *planned);
Span operand_span(const PlannedOperand *planned, Span setting);
void diag_settle_operand(Lint *lint, Diag *d, const PlannedOperand *planned);

#endif
