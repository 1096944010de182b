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

/* A chart may keep an old API for those who ask for it. But a file that never names the API's
 * successor has fallen behind, and its switch no longer works. */
static bool is_left_behind(Lint *lint, const ApiUse *use)
{
    KubeApi successor;
    Origin origin;
    if (use->api.removed > lint->release->kube_minor || !api_successor(lint, &use->api, &successor))
        return false;
    if (!span_trace(use->at, lint->arena, &origin) || !origin.literal)
        return false;
    Str file = origin.template.source->text, rest = file;
    for (size_t at; (at = str_find(rest, successor.api_version)) != STR_NONE;) {
        rest = str_drop(rest, at + successor.api_version.len);
        if (!rest.len || !char_is_alnum(rest.ptr[0]))
            return false;
    }
    return true;
}

static void check(Lint *lint, const Object *object, bool left_behind)
{
    ApiUse use;
    if (api_use_of(lint, object, &use) && !use.is_served &&
        is_left_behind(lint, &use) == left_behind)
        api_suggest_successor(lint, report_unserved(lint, use.at, &use.api, use.stated), &use.api);
}

static void on_any_branch(Lint *lint, const Object *object)
{
    check(lint, object, true);
}

static void on_given_values(Lint *lint, const Object *object)
{
    check(lint, object, false);
}

const Check check_removed_api = {
    .id = "removed-api",
    .severity = SEVERITY_ERROR,
    .summary = "the target version does not serve this apiVersion",
    .why = "The API was removed before the target version, or arrives after it. An alpha or beta "
           "API that is off by default is a warning, unless the cluster's facts or "
           "`--api-versions` say whether it is on. Set the target with `--kube-version`. Behind a "
           "chart's switch, a removed API is a warning if its template never names the one that "
           "took its place.",
    .bad = "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget",
    .good = "apiVersion: policy/v1\nkind: PodDisruptionBudget",
    .on_object = on_any_branch,
    .on_given_object = on_given_values,
};
