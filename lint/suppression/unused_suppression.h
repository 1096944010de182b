/* Only the end of a run knows which suppressions were used, so this rule has no hook. */
#ifndef PREFLIGHT_LINT_SUPPRESSION_UNUSED_SUPPRESSION_H
#define PREFLIGHT_LINT_SUPPRESSION_UNUSED_SUPPRESSION_H

#include "diag/diag.h"

/* `rule` is the name as written in the comment or annotation, and is empty if it has none. */
void unused_suppression_report(Diags *diags, Span rule);

#endif
