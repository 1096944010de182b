/* removed_api.c reports this rule. */
#include "lint/schema/rules.h"

const Check check_deprecated_api = {
    .id = "deprecated-api",
    .severity = SEVERITY_WARNING,
    .summary = "a later Kubernetes removes this apiVersion",
    .why = "The target still serves it, but the install will fail once the cluster is upgraded, "
           "and Helm cannot upgrade a release whose stored manifest names a removed API.",
    .bad = "# with --kube-version 1.23\napiVersion: batch/v1beta1\nkind: CronJob",
    .good = "apiVersion: batch/v1\nkind: CronJob",
};
