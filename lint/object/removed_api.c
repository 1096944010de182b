/* APIs that the target does not serve, or soon will not. Only the given values are judged: a chart
 * may keep an old API for those who ask for it. */
#include "cluster/facts/facts.h"
#include "kube/apis.h"
#include "lint/schema/rules.h"

static void suggest_successor(Lint *lint, Diag *d, const KubeApi *api)
{
    KubeApi best;
    int target = lint->release->kube_minor;
    if (kube_api_find_kind(api->kind, target, &best) && kube_api_is_served(&best, target) &&
        !str_eq(best.api_version, api->api_version))
        diag_help(d, "use `apiVersion: %.*s`, whose fields may differ", STR_ARG(best.api_version));
    else if (api->removed <= target || api->deprecated <= target)
        diag_help(d,
                  "no built-in kind takes its place: remove it, or make it depend on the version");
}

/* Discovery knows which optional APIs are on, and the versions between those of our tables. */
static Truth discovered(const Lint *lint, const KubeApi *api)
{
    const Node *apis = facts_discovery(lint->context->facts);
    const Node *resources = node_find(apis, api->api_version);
    if (!apis || lint->context->options->kube_version.len || (resources && node_is_null(resources)))
        return TRUTH_UNKNOWN;
    return node_find(resources, api->plural) ? TRUTH_YES : TRUTH_NO;
}

static Diag *report_unserved(Lint *lint, Span at, const KubeApi *api, Truth served)
{
    int target = lint->release->kube_minor;
    Str name = str_format(lint->arena, "%.*s %.*s", STR_ARG(api->api_version), STR_ARG(api->kind));
    if (api->removed <= target)
        return lint_report(lint, at, "%.*s was removed in Kubernetes 1.%d, and the target is 1.%d",
                           STR_ARG(name), api->removed, target);
    if (target < api->since)
        return lint_report(lint, at, "%.*s does not exist yet in Kubernetes 1.%d", STR_ARG(name),
                           target);
    if (served == TRUTH_NO)
        return lint_report(lint, at, "the cluster does not serve %.*s", STR_ARG(name));
    Diag *d = lint_report(lint, at, "Kubernetes 1.%d serves %.*s only if it is switched on", target,
                          STR_ARG(name));
    d->severity = SEVERITY_WARNING;
    return d;
}

static bool is_promised(const Lint *lint, const KubeApi *api)
{
    const StrVec *given = &lint->context->options->api_versions;
    return given->len &&
           (strvec_has(given, api->api_version) ||
            strvec_has(given,
                       str_join(lint->arena, (Str[]){api->api_version, api->kind}, 2, S("/"))));
}

static void check_object(Lint *lint, const Object *object)
{
    KubeApi api;
    if (!object_api(object, &api))
        return;
    int target = lint->release->kube_minor;
    const Node *written = node_get(object->root, "apiVersion");
    Span at = written ? written->span : object_span(object);
    Truth served = object->live || is_promised(lint, &api) ? TRUTH_YES : discovered(lint, &api);
    if (served == TRUTH_NO || (served == TRUTH_UNKNOWN && !kube_api_is_served(&api, target))) {
        suggest_successor(lint, report_unserved(lint, at, &api, served), &api);
    } else if (api.deprecated <= target && api.removed != KUBE_NEVER) {
        Diag *d = lint_report_as(lint, &check_deprecated_api, at,
                                 "%.*s %.*s is deprecated, and Kubernetes 1.%d does not serve it",
                                 STR_ARG(api.api_version), STR_ARG(api.kind), api.removed);
        suggest_successor(lint, d, &api);
    }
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
