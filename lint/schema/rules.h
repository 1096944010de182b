/* The rules that are reported from outside their own file. */
#ifndef PREFLIGHT_LINT_SCHEMA_RULES_H
#define PREFLIGHT_LINT_SCHEMA_RULES_H

#include "lint/check.h"

extern const Check check_conflicting_fields, check_invalid_enum, check_invalid_label,
    check_invalid_name, check_invalid_port, check_invalid_quantity, check_invalid_value,
    check_misplaced_key, check_missing_field, check_repeated_name, check_unknown_field,
    check_wrong_type;

#endif
