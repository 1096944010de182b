/* Kinds that no cluster can serve. Those that a CRD could provide belong to missing-crd. */
#include "base/core/suggest.h"
#include "cluster/facts/facts.h"
#include "cluster/packs/pack.h"
#include "kube/apis.h"
#include "kube/placeholder.h"
#include "lint/schema/target.h"
#include "lint/schema/walk.h"

static bool cluster_serves(const Lint *lint, const Object *object)
{
    const Node *resources = node_find(facts_discovery(lint->context->facts), object->api_version);
    NODE_EACH_PAIR (resource, resources)
        if (str_eq(node_text(&resource->value), object->kind))
            return true;
    return schema_is_known(walk_cluster_schema(lint, object)) || walk_find_crd(lint, object);
}

/* Whether the real cluster may have kinds that the tables lack. The core group gets no more. */
static bool may_be_newer(const Lint *lint, const Object *object)
{
    if (!object->group.len || facts_discovery(lint->context->facts))
        return false;
    return target_is_assumed(lint) || lint->release->kube_minor > KUBE_NEWEST_LISTED_MINOR;
}

/* An installer's settings may start with `apiVersion: v1beta1`, which the core group does not have.
 * With a `spec`, it is more likely a custom resource that has lost its group. */
static bool is_settings_file(const Object *object)
{
    Str version = object->api_version;
    bool is_prerelease = str_starts(version, S("v1alpha")) || str_starts(version, S("v1beta"));
    return is_prerelease && !node_get(object->root, "spec");
}

/* `apiVersion: v1` also heads a kubeconfig, which has no name, and an old OpenShift `Route`. */
static bool is_for_a_tool(const Lint *lint, const Object *object)
{
    if (object->group.len)
        return false;
    if (!object->name.len)
        return !lint->release->is_chart;
    if (!lint->release->is_chart && !object->helm_source.len && is_settings_file(object))
        return true;
    PackList packs = packs_with(lint->arena, lint->context->packs, "apis");
    VEC_EACH (pack, &packs)
        VEC_EACH (api, &(*pack)->apis)
            if (strvec_has(&api->core_kinds, object->kind))
                return true;
    return false;
}

static void report_api_version(Lint *lint, const Object *object, const KubeApi *known)
{
    Diag *d =
        lint_report(lint, node_get(object->root, "apiVersion")->span, "`%.*s` has no kind `%.*s`",
                    STR_ARG(object->api_version), STR_ARG(object->kind));
    diag_help(d, "use `apiVersion: %.*s`", STR_ARG(known->api_version));
    /* An alpha kind moves on to other versions, but `apps/v2` is a slip. */
    bool is_settled = str_is(str_strip_prefix(known->api_version, known->group), "/v1") &&
                      lint->release->kube_minor <= KUBE_NEWEST_LISTED_MINOR;
    if (may_be_newer(lint, object) && str_eq(known->group, object->group) && !is_settled)
        d->severity = SEVERITY_WARNING;
}

static void report_kind(Lint *lint, const Object *object)
{
    Suggestion nearest = {.wanted = object->kind};
    for (size_t i = 0; i < kube_api_count(); i++)
        if (str_eq(kube_api_at(i).group, object->group))
            suggest_offer(&nearest, kube_api_at(i).kind);
    /* No distribution adds a kind with a space or a full-width letter in it. */
    bool could_exist = str_is_alnum_or(object->kind, "-");
    bool is_near = nearest.best.len && nearest.distance <= 2;
    if (could_exist && !is_near && is_for_a_tool(lint, object)) {
        lint_unchecked(lint, str_format(lint->arena, "objects of kind %.*s", STR_ARG(object->kind)),
                       "Kubernetes has no such kind in `%.*s`", STR_ARG(object->api_version));
        return;
    }
    /* With `apiVersion: $API_VERSION` the kind is not to blame, and the file may be filled in. */
    bool is_unfilled = placeholder_is_marked(object->api_version);
    Span at = is_unfilled ? node_get(object->root, "apiVersion")->span : object_span(object);
    Diag *d = lint_report(lint, at, "Kubernetes has no kind `%.*s` in `%.*s`",
                          STR_ARG(object->kind), STR_ARG(object->api_version));
    if (nearest.best.len)
        diag_help(d, "did you mean `%.*s`?", STR_ARG(nearest.best));
    if (could_exist && !is_near && may_be_newer(lint, object))
        d->severity = SEVERITY_WARNING;
}

static void visit(Lint *lint, const Object *object)
{
    KubeApi api;
    if (object->live || !object->kind.len || !object->api_version.len || object_api(object, &api))
        return;
    bool builtin = kube_group_is_builtin(object->group);
    /* A CRD's group has a dot. */
    if ((!builtin && str_find_char(object->group, '.') != STR_NONE) || cluster_serves(lint, object))
        return;
    if (kube_api_find_kind(object->kind, lint->release->kube_minor, &api))
        report_api_version(lint, object, &api);
    else if (builtin)
        report_kind(lint, object);
}

const Check check_unknown_kind = {
    .id = "unknown-kind",
    .severity = SEVERITY_ERROR,
    .summary = "the kind does not exist in that apiVersion",
    .why = "No API server takes the object: its kind is misspelled, or belongs to another group "
           "or version. It is a warning where a newer Kubernetes could have added the kind.",
    .help = "correct the kind, or give it the `apiVersion` of its CRD",
    .bad = "apiVersion: v1\nkind: Deployment",
    .good = "apiVersion: apps/v1\nkind: Deployment",
    .on_object = visit,
};
