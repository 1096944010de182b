/* Looks objects up in the facts, and reads the marks that Helm leaves on what it installs. */
#include "lint/install/existing.h"

#include "cluster/client/live.h"
#include "cluster/facts/facts.h"
#include "diag/unknowns.h"
#include "helm/history/history.h"
#include "kube/apis.h"
#include "lint/install/steps.h"

static Existing find_in_facts(const Lint *lint, const Object *object)
{
    const Facts *facts = lint->context->facts;
    KubeApi api;
    bool builtin = object_api(object, &api);
    Str namespace = builtin && !api.namespaced ? S("") : lint_namespace(lint, object);
    const Object *found = facts_find(facts, object->group, object->kind, namespace, object->name);
    if (!found && !builtin)
        found = facts_find(facts, object->group, object->kind, S(""), object->name);
    if (found)
        return (Existing){TRUTH_YES, found, .why = S(WHY_NOT_LIVE)};
    /* A snapshot keeps only the pods that hold a host port. */
    bool is_listed =
        facts_list_complete(facts, object->kind, namespace) && !object_is(object, "", "Pod");
    bool is_unserved = !kube_group_is_builtin(object->group) && object->group.len &&
                       facts_serves(facts, object->group, S(""), object->kind) == TRUTH_NO;
    if (is_listed || is_unserved)
        return (Existing){TRUTH_NO};
    return (Existing){.why = facts_why_unknown(lint->arena, facts, object->kind, namespace)};
}

static Existing find_live(const Lint *lint, Live *live, const Object *object)
{
    LiveQuery query = {live_served_version(live, object->api_version, object->group, object->kind),
                       object->kind, lint_namespace(lint, object), object->name};
    const LiveAnswer *answer = live_read(live, query);
    if (!answer->is_known)
        return (Existing){.why = answer->why};
    if (!answer->objects.len)
        return (Existing){TRUTH_NO};
    return (Existing){TRUTH_YES, answer->objects.items[0], .is_whole = true};
}

Existing existing_read(const Lint *lint, const Object *object)
{
    Live *live = lint->context->live;
    if (!lint->context->facts->given)
        return (Existing){.why = S(WHY_NO_CLUSTER)};
    if (!object->name.len)
        return (Existing){TRUTH_NO};
    Existing found = live ? find_live(lint, live, object) : (Existing){0};
    if (found.exists != TRUTH_UNKNOWN)
        return found;
    Existing listed = find_in_facts(lint, object);
    listed.why = str_or(found.why, listed.why);
    return listed;
}

static bool meets_what_is_there(const Lint *lint, const Object *object)
{
    switch (install_sends(lint, object).step) {
    case STEP_APPLY:
        return true;
    case STEP_CRDS:
        return !install_keeps_present_crd(lint, object);
    case STEP_PRE_HOOKS:
    case STEP_POST_HOOKS:
        return install_is_server_side(lint) && !install_clears_way_for(object);
    default:
        return false;
    }
}

const Object *existing_find(const Lint *lint, const Object *object)
{
    if (!lint->context->facts->given || object->partial || object->live ||
        !meets_what_is_there(lint, object))
        return NULL;
    return existing_read(lint, object).object;
}

const Object *existing_updated(const Lint *lint, const Object *object)
{
    const Release *release = lint->release;
    const Options *options = lint->context->options;
    const Object *existing = existing_find(lint, object);
    bool asks_for_owner = release->is_chart && !release->is_upgrade && !options->take_ownership &&
                          !options->install.is_template_only &&
                          install_sends(lint, object).step == STEP_APPLY;
    if (existing && asks_for_owner && !str_eq(existing_owner(existing).name, release->name))
        return NULL;
    return existing;
}

const Object *existing_in_manifest(const Lint *lint, const Object *object)
{
    const HelmHistory *history = lint->context->history;
    if (!history || !history->is_read)
        return NULL;
    return history_object(lint->arena, history, object, lint->release->namespace);
}

HelmOwner existing_owner(const Object *existing)
{
    const Node *labels = node_at(existing->root, "metadata.labels");
    const Node *annotations = node_at(existing->root, "metadata.annotations");
    if (!str_is(node_text(node_get(labels, "app.kubernetes.io/managed-by")), "Helm"))
        return (HelmOwner){0};
    return (HelmOwner){node_text(node_get(annotations, "meta.helm.sh/release-name")),
                       node_text(node_get(annotations, "meta.helm.sh/release-namespace"))};
}
