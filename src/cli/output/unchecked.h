/* What was not checked, in words for people. */
#ifndef PREFLIGHT_CLI_OUTPUT_UNCHECKED_H
#define PREFLIGHT_CLI_OUTPUT_UNCHECKED_H

#include "cli/output/formats.h"

/* One "what: why" for each reason; not yet escaped. Without --verbose the list is cut short, and
 * the reasons of diag/unknowns.h share its last line. */
StrVec unchecked_lines(Arena *a, const ReportView *view);

#endif
