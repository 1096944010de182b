/* `batch/v1beta1` on Kubernetes 1.23: still served, but gone in 1.25. */
#include "lint/object/served.h"

static void check_object(Lint *lint, const Object *object)
{
    ApiUse use;
    if (!api_use_of(lint, object, &use) || !use.is_served)
        return;
    const KubeApi *api = &use.api;
    if (api->deprecated > lint->release->kube_minor || api->removed == KUBE_NEVER)
        return;
    Diag *d =
        lint_report(lint, use.at, "%.*s %.*s is deprecated, and Kubernetes 1.%d does not serve it",
                    STR_ARG(api->api_version), STR_ARG(api->kind), api->removed);
    api_suggest_successor(lint, d, api);
}

const Check check_deprecated_api = {
    .id = "deprecated-api",
    .severity = SEVERITY_WARNING,
    .summary = "a later Kubernetes removes this apiVersion",
    .why = "The target still serves it, but the install will fail once the cluster is upgraded, "
           "and Helm cannot upgrade a release whose stored manifest names a removed API.",
    .bad = "# with --kube-version 1.23\napiVersion: batch/v1beta1\nkind: CronJob",
    .good = "apiVersion: batch/v1\nkind: CronJob",
    .on_given_object = check_object,
};
