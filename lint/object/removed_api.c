/* `policy/v1beta1` on Kubernetes 1.25 or later. */
#include "lint/object/served.h"
#include "lint/schema/target.h"

static Diag *report_unserved(Lint *lint, Span at, const KubeApi *api, Truth served)
{
    int target = lint->release->kube_minor;
    Str name = str_format(lint->arena, "%.*s %.*s", STR_ARG(api->api_version), STR_ARG(api->kind));
    if (api->removed <= target)
        return lint_report(lint, at, "%.*s was removed in Kubernetes 1.%d, and the target is 1.%d",
                           STR_ARG(name), api->removed, target);
    if (target < api->since) {
        Diag *d = lint_report(lint, at, "%.*s does not exist yet in Kubernetes 1.%d", STR_ARG(name),
                              target);
        if (served != TRUTH_NO)
            target_excuse_newer(lint, d);
        return d;
    }
    if (served == TRUTH_NO)
        return lint_report(lint, at, "the cluster does not serve %.*s", STR_ARG(name));
    Diag *d = lint_report(lint, at, "Kubernetes 1.%d serves %.*s only if it is switched on", target,
                          STR_ARG(name));
    d->severity = SEVERITY_WARNING;
    return d;
}

static void check_object(Lint *lint, const Object *object)
{
    ApiUse use;
    if (api_use_of(lint, object, &use) && !use.is_served)
        api_suggest_successor(lint, report_unserved(lint, use.at, &use.api, use.stated), &use.api);
}

const Check check_removed_api = {
    .id = "removed-api",
    .severity = SEVERITY_ERROR,
    .summary = "the target version does not serve this apiVersion",
    .why = "The API was removed before the target version, or arrives after it. An alpha or beta "
           "API that is off by default is a warning, unless the cluster's facts or "
           "`--api-versions` say whether it is on. Set the target with `--kube-version`.",
    .bad = "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget",
    .good = "apiVersion: policy/v1\nkind: PodDisruptionBudget",
    .on_given_object = check_object,
};
