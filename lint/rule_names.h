/* Help for a mistyped rule id, wherever users write one. */
#ifndef PREFLIGHT_LINT_RULE_NAMES_H
#define PREFLIGHT_LINT_RULE_NAMES_H

#include "base/core/str.h"

/* The id nearest to `typed`; empty if none is near. */
Str lint_nearest_rule(Str typed);

#endif
