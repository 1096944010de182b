/* Syntax errors that are wrong indentation. */
#ifndef PREFLIGHT_LINT_YAML_INDENTATION_H
#define PREFLIGHT_LINT_YAML_INDENTATION_H

#include "lint/check.h"

/* Reports the lines to move, with their shifts for --fix. NULL if no move helps. */
Diag *indentation_report(Lint *lint, Arena *scratch, Span document, uint32_t failed_at);

#endif
