/* The schema walk (walk.h) reports this rule. */
#include "lint/schema/walk.h"

const Check check_wrong_type = {
    .id = "wrong-type",
    .severity = SEVERITY_ERROR,
    .finds = FINDS_WRONG_TYPE,
    .summary = "a value is not of the type that its field takes",
    .why = "The API server cannot decode the object. Kubernetes reads YAML 1.1, where unquoted "
           "`yes`, `on`, `1.10` and `0755` are not strings; and it never turns a quoted number "
           "into a number.",
    .bad = "env:\n  - {name: DEBUG, value: true}",
    .good = "env:\n  - {name: DEBUG, value: \"true\"}",
    .on_schema = walk_object,
};
