/* Looks objects up in the facts, and reads the marks that Helm leaves on what it installs. */
#include "lint/cluster/existing.h"

#include "cluster/facts/facts.h"
#include "kube/apis.h"

const Object *existing_find(const Lint *lint, const Object *object)
{
    const Facts *facts = lint->context->facts;
    if (!facts->given || object->hooks.len || object->from_crds_folder || object->partial ||
        object->live)
        return NULL;
    KubeApi api;
    bool builtin = object_api(object, &api);
    Str namespace = builtin && !api.namespaced ? S("") : lint_namespace(lint, object);
    const Object *found = facts_find(facts, object->group, object->kind, namespace, object->name);
    return found || builtin ? found
                            : facts_find(facts, object->group, object->kind, S(""), object->name);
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
