/* Whether the target serves a built-in API, and what takes its place. */
#include "lint/object/served.h"

bool api_successor(const Lint *lint, const KubeApi *api, KubeApi *out)
{
    int target = lint->release->kube_minor;
    return kube_api_find_kind(api->kind, target, out) && kube_api_is_served(out, target) &&
           !str_eq(out->api_version, api->api_version);
}

void api_suggest_successor(Lint *lint, Diag *d, const KubeApi *api)
{
    KubeApi best;
    int target = lint->release->kube_minor;
    if (api_successor(lint, api, &best))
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

static bool is_promised(const Lint *lint, const KubeApi *api)
{
    const StrVec *given = &lint->context->options->api_versions;
    return given->len &&
           (strvec_has(given, api->api_version) ||
            strvec_has(given,
                       str_join(lint->arena, (Str[]){api->api_version, api->kind}, 2, S("/"))));
}

bool api_use_of(const Lint *lint, const Object *object, ApiUse *out)
{
    if (!object_api(object, &out->api))
        return false;
    const Node *written = node_get(object->root, "apiVersion");
    bool is_vouched_for = object->live || is_promised(lint, &out->api);
    out->at = written ? written->span : object_span(object);
    out->stated = is_vouched_for ? TRUTH_YES : discovered(lint, &out->api);
    out->is_served = out->stated == TRUTH_UNKNOWN
                         ? kube_api_is_served(&out->api, lint->release->kube_minor)
                         : out->stated == TRUTH_YES;
    return true;
}
