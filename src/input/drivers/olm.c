/* The part of a ClusterServiceVersion that is read:
 *
 *     spec:
 *       install:
 *         spec:
 *           deployments:
 *           - {name: manager, label: {...}, spec: {...}}
 *           permissions:          # and clusterPermissions
 *           - {serviceAccountName: manager, rules: [...]}
 */
#include "input/drivers/olm.h"

static Node text_node(const char *text, Span at)
{
    return (Node){.span = at, .text = text, .len = (uint32_t)strlen(text), .kind = NODE_STRING};
}

static Node map_node(Arena *a, const Pair *pairs, size_t count, Span at)
{
    return (Node){.span = at,
                  .pairs = arena_copy(a, pairs, count * sizeof *pairs),
                  .len = (uint32_t)count,
                  .kind = NODE_MAP};
}

/* What the entry does not spell out is placed at its name. */
static Object *make_object(Arena *a, const char *api_version, const char *kind, const Node *entry,
                           const Node *name)
{
    Span at = name->span;
    const Pair *labels = node_pair(entry, S("label")), *spec = node_pair(entry, S("spec"));
    Pair metadata[2] = {{text_node("name", at), *name}};
    if (labels)
        metadata[1] = (Pair){text_node("labels", labels->key.span), labels->value};
    Pair fields[4] = {{text_node("apiVersion", at), text_node(api_version, at)},
                      {text_node("kind", at), text_node(kind, at)},
                      {text_node("metadata", at), map_node(a, metadata, labels ? 2 : 1, at)}};
    if (spec)
        fields[3] = *spec;
    Node root = map_node(a, fields, spec ? 4 : 3, entry->span);
    return object_new(a, arena_copy(a, &root, sizeof root), entry->span);
}

/* OLM adds these two volumes for a webhook or an API service. */
static bool expects_certificates(const Node *deployment)
{
    Str text = span_text(deployment->span);
    return str_contains(text, S("name: webhook-cert")) ||
           str_contains(text, S("name: apiservice-cert"));
}

static void add_deployments(Arena *a, const Node *entries, Objects *objects)
{
    NODE_EACH_ITEM (entry, entries) {
        const Node *name = node_get(entry, "name");
        if (!node_is_string(name))
            continue;
        Object *deployment = make_object(a, "apps/v1", "Deployment", entry, name);
        deployment->partial = deployment->is_asset = expects_certificates(entry);
        VEC_PUSH(a, objects, deployment);
    }
}

static void add_accounts(Arena *a, const Node *entries, Map *made, Objects *objects)
{
    NODE_EACH_ITEM (entry, entries) {
        const Node *name = node_get(entry, "serviceAccountName");
        if (!node_is_string(name) || !map_add(a, made, node_text(name)))
            continue;
        /* Partial, since the bundle may hold the same account in a file of its own. */
        Object *account = make_object(a, "v1", "ServiceAccount", entry, name);
        account->partial = true;
        VEC_PUSH(a, objects, account);
    }
}

void olm_unpack(Arena *a, Objects *objects)
{
    for (size_t i = 0, given = objects->len; i < given; i++) {
        Object *bundle = objects->items[i];
        if (!object_is(bundle, "operators.coreos.com", "ClusterServiceVersion") || bundle->live)
            continue;
        const Node *install = node_at(bundle->root, "spec.install.spec");
        Map accounts = {0};
        /* OLM completes it, and whoever installs a bundle has OLM: no CRD is missing. */
        bundle->partial = true;
        add_deployments(a, node_get(install, "deployments"), objects);
        add_accounts(a, node_get(install, "permissions"), &accounts, objects);
        add_accounts(a, node_get(install, "clusterPermissions"), &accounts, objects);
    }
}
