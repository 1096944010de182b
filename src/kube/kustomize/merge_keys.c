/* The built-in rows are the patch strategies of Kubernetes 1.21, whose schemas Kustomize carries.
 */
#include "kube/kustomize/merge_keys.h"

#include "kube/kustomize/tree.h"

#define WITH_PODS                                                                            \
    "Pod PodTemplate Deployment DaemonSet StatefulSet ReplicaSet ReplicationController Job " \
    "CronJob"
#define CONTAINERS "containers initContainers ephemeralContainers"

/* `kinds` and `parents` are lists of words, or NULL for any. */
static const struct {
    const char *key, *parents, *kinds;
    const char *first, *second;
} lists[] = {
    {"containers", "spec", WITH_PODS, "name"},
    {"initContainers", "spec", WITH_PODS, "name"},
    {"ephemeralContainers", "spec", WITH_PODS, "name"},
    {"volumes", "spec", WITH_PODS, "name"},
    {"imagePullSecrets", "spec", WITH_PODS, "name"},
    {"hostAliases", "spec", WITH_PODS, "ip"},
    {"topologySpreadConstraints", "spec", WITH_PODS, "topologyKey", "whenUnsatisfiable"},
    {"env", CONTAINERS, WITH_PODS, "name"},
    {"volumeMounts", CONTAINERS, WITH_PODS, "mountPath"},
    {"volumeDevices", CONTAINERS, WITH_PODS, "devicePath"},
    {"ports", "containers initContainers", WITH_PODS, "containerPort", "protocol"},
    {"ports", "spec", "Service", "port", "protocol"},
    {"secrets", NULL, "ServiceAccount", "name"},
    {"webhooks", NULL, "MutatingWebhookConfiguration ValidatingWebhookConfiguration", "name"},
    {"drivers", "spec", "CSINode", "name"},
    {"podCIDRs", "spec", "Node"},
    {"finalizers", "metadata"},
    {"ownerReferences", "metadata", NULL, "uid"},
    {"conditions", "status", WITH_PODS " Service Namespace Node PersistentVolumeClaim", "type"},
};

static bool is_among(Str word, const char *words)
{
    for (Str rest = str_from(words), each; str_next_word(&rest, &each);)
        if (str_eq(each, word))
            return true;
    return !words;
}

static const Node *resolve(MergePlace place)
{
    Str name = node_text_at(place.schema, "$ref");
    if (!str_take_prefix(&name, S("#/definitions/")))
        return place.schema;
    tree_spend(node_count(place.definitions));
    return node_find(place.definitions, name);
}

static bool defines(const Node *schema, const ResourceId *id)
{
    const Node *kinds = node_get(schema, "x-kubernetes-group-version-kind");
    NODE_EACH_ITEM (kind, kinds) {
        ResourceId defined = id_from_selector(kind);
        if (str_eq(defined.group, id->group) && id_is_selected(id, &defined))
            return true;
    }
    return false;
}

MergePlace merge_place_of(const ResourceId *id, const Node *definitions)
{
    tree_spend(node_count(definitions));
    NODE_EACH_PAIR (pair, definitions)
        if (defines(&pair->value, id))
            return (MergePlace){.schema = &pair->value, .definitions = definitions};
    return (MergePlace){.kind = id->is_built_in && !definitions ? id->kind : S("")};
}

MergePlace merge_place_of_key(MergePlace map, Str key)
{
    const Node *schema = map.schema ? resolve(map) : NULL;
    const Node *field = node_find(node_get(schema, "properties"), key);
    return (MergePlace){map.kind, map.key, key,
                        field ? field : node_get(schema, "additionalProperties"), map.definitions};
}

MergePlace merge_place_of_items(MergePlace list)
{
    list.schema = node_get(resolve(list), "items");
    return list;
}

static void add_key(MergeKeys *keys, Str name)
{
    if (name.len && keys->count < MOST_MERGE_KEYS)
        keys->names[keys->count++] = name;
}

static bool keys_from_schema(const Node *schema, MergeKeys *keys)
{
    const Node *names = node_get(schema, "x-kubernetes-list-map-keys");
    NODE_EACH_ITEM (name, names)
        add_key(keys, node_text(name));
    if (!names)
        add_key(keys, node_text_at(schema, "x-kubernetes-patch-merge-key"));
    return str_contains(node_text_at(schema, "x-kubernetes-patch-strategy"), S("merge"));
}

bool merge_keys_at(MergePlace list, MergeKeys *keys)
{
    *keys = (MergeKeys){0};
    if (list.schema)
        return keys_from_schema(resolve(list), keys);
    for (size_t i = 0; list.kind.len && i < COUNT(lists); i++) {
        if (!str_is(list.key, lists[i].key) || !is_among(list.parent, lists[i].parents) ||
            !is_among(list.kind, lists[i].kinds))
            continue;
        add_key(keys, str_from(lists[i].first));
        add_key(keys, str_from(lists[i].second));
        return true;
    }
    return false;
}
