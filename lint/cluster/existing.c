/* Looks objects up in the facts, and reads the marks that Helm leaves on what it installs. */
#include "lint/cluster/existing.h"

#include "cluster/client/live.h"
#include "cluster/facts/facts.h"
#include "diag/unknowns.h"
#include "kube/apis.h"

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

const Object *existing_find(const Lint *lint, const Object *object)
{
    if (object->hooks.len || object->from_crds_folder || object->partial || object->live)
        return NULL;
    return existing_read(lint, object).object;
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
