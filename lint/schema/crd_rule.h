/* The part of `crd-rule` that the schema walk starts. */
#ifndef PREFLIGHT_LINT_SCHEMA_CRD_RULE_H
#define PREFLIGHT_LINT_SCHEMA_CRD_RULE_H

#include "lint/check.h"

/* Evaluates the rules that need no earlier object. The walk's own reports start at `first_diag`. */
void crd_rules_check(Lint *lint, const Object *object, const Object *crd, size_t first_diag);

#endif
