/* The schema walk (walk.h) reports this rule. */
#include "lint/schema/walk.h"

const Check check_invalid_quantity = {
    .id = "invalid-quantity",
    .severity = SEVERITY_ERROR,
    .summary = "an amount of a resource is not a Kubernetes quantity",
    .why = "The API server refuses the object. A quantity is a number with an optional suffix: "
           "m, k, M, G, T, P, E, or Ki, Mi, Gi, Ti, Pi, Ei. There is no `B`, and no space.",
    .bad = "memory: 512MB",
    .good = "memory: 512Mi",
    .on_schema = walk_object,
};
