/* The schema walk (walk.h) reports this rule. */
#include "lint/schema/walk.h"

const Check check_conflicting_fields = {
    .id = "conflicting-fields",
    .severity = SEVERITY_ERROR,
    .summary = "two fields are set where only one may be",
    .why = "The API server refuses a volume with two sources, a probe with two handlers, a "
           "disruption budget with both bounds, and the like. In a chart it usually comes from "
           "values that were merged with the defaults: set the unwanted key to null.",
    .bad = "volumes:\n  - {name: data, emptyDir: {}, hostPath: {path: /data}}",
    .good = "volumes:\n  - {name: data, hostPath: {path: /data}}",
    .on_schema = walk_object,
};
