/* The schema walk (walk.h) reports this rule. */
#include "lint/schema/walk.h"

const Check check_invalid_enum = {
    .id = "invalid-enum",
    .severity = SEVERITY_ERROR,
    .summary = "a value is not one of those that its field allows",
    .why = "The API server refuses the object. Values are case-sensitive. For a target newer "
           "than preflight's tables it is a warning, unless the facts hold the cluster's "
           "schemas.",
    .bad = "imagePullPolicy: always",
    .good = "imagePullPolicy: Always",
    .on_schema = walk_object,
};
