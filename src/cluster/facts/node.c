/* Turns Node objects, declared pools and host facts into ClusterNodes. */
#include "cluster/facts/index.h"

#include "base/core/buf.h"
#include "base/os/path.h"
#include "kube/quantity.h"

enum { NAMES_SHOWN = 3 };

static int compare_labels(const void *left, const void *right)
{
    const NodeLabel *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static int compare_names(const void *left, const void *right)
{
    const Object *const *a = left, *const *b = right;
    return str_cmp((*a)->name, (*b)->name);
}

/* One copy of each text keeps thousands of nodes in the processor's cache. */
static Str intern(Facts *facts, Str text)
{
    MapEntry *entry = map_entry(facts->arena, &facts->index->texts, text);
    if (!entry->value)
        entry->value = (void *)(entry->key = str_copy(facts->arena, text)).ptr;
    return entry->key;
}

static void add_label(Facts *facts, ClusterNode *node, Str key, Str value)
{
    Arena *a = facts->arena;
    FactsIndex *index = facts->index;
    MapEntry *entry = map_entry(a, &index->columns_by_key, key);
    if (!entry->value) {
        LabelColumn first = {.key = key, .id = (uint32_t)index->columns.len};
        entry->value = arena_copy(a, &first, sizeof first);
        VEC_PUSH(a, &index->columns, entry->value);
    }
    LabelColumn *column = entry->value;
    const MapEntry *known = map_entry(a, &column->values, value);
    VEC_PUSH(a, &column->uses,
             (LabelUse){(uint32_t)node->index, (uint32_t)(known - column->values.items)});
    VEC_PUSH(a, &node->labels, (NodeLabel){column->id, column->key, known->key});
}

static void add_labels(Facts *facts, ClusterNode *node, const Node *labels)
{
    if (!node->labels.len && node_count(labels)) {
        node->labels.cap = node_count(labels);
        node->labels.items = NEW_ARRAY(facts->arena, NodeLabel, node->labels.cap);
    }
    NODE_EACH_PAIR (pair, labels)
        add_label(facts, node, node_text(&pair->key), node_text(&pair->value));
    sort_items(node->labels.items, node->labels.len, sizeof(NodeLabel), compare_labels);
}

static void add_resources(Facts *facts, ClusterNode *node, const Node *allocatable)
{
    NODE_EACH_PAIR (pair, allocatable) {
        Quantity amount;
        if (node_quantity(&pair->value, &amount))
            VEC_PUSH(facts->arena, &node->allocatable,
                     (NodeResource){intern(facts, node_text(&pair->key)), quantity_milli(amount),
                                    &pair->value});
    }
}

static void add_taint(Facts *facts, ClusterNode *node, Taint taint)
{
    Arena *a = facts->arena;
    MapEntry *entry = map_entry(a, &facts->index->taints, taint_text(a, &taint));
    if (!entry->value)
        entry->value = arena_copy(a, &taint, sizeof taint);
    VEC_PUSH(a, &node->taints, entry->value);
}

static void add_pod_ranges(Facts *facts, ClusterNode *node, const Object *object)
{
    const Node *ranges = node_at(object->root, "spec.podCIDRs");
    Str first = node_text_at(object->root, "spec.podCIDR");
    NODE_EACH_ITEM (range, ranges)
        VEC_PUSH(facts->arena, &node->pod_ranges, str_copy(facts->arena, node_text(range)));
    if (!node->pod_ranges.len && first.len)
        VEC_PUSH(facts->arena, &node->pod_ranges, str_copy(facts->arena, first));
    /* What `kubectl get` prints has a resourceVersion. A snapshot may not have kept the field. */
    node->lacks_pod_ranges =
        !node->pod_ranges.len && node_at(object->root, "metadata.resourceVersion");
}

static ClusterNode *node_from_object(Facts *facts, const Object *object)
{
    const Node *labels = node_at(object->root, "metadata.labels");
    const Node *info = node_at(object->root, "status.nodeInfo");
    const Node *taints = node_at(object->root, "spec.taints");
    const Node *allocatable = node_at(object->root, "status.allocatable");
    ClusterNode *node = NEW(facts->arena, ClusterNode);
    *node = (ClusterNode){
        .name = str_copy(facts->arena, object->name),
        .index = facts->nodes.len,
        .unschedulable = node_is_true(node_at(object->root, "spec.unschedulable")),
        .architecture = str_or(node_text_at(info, "architecture"),
                               node_text(node_get(labels, "kubernetes.io/arch"))),
        .os = str_or(node_text_at(info, "operatingSystem"),
                     node_text(node_get(labels, "kubernetes.io/os"))),
        .os_image = intern(facts, node_text_at(info, "osImage")),
        .kubelet_version = intern(facts, node_text_at(info, "kubeletVersion")),
        .runtime = intern(facts, node_text_at(info, "containerRuntimeVersion")),
        .provider_id = node_text_at(object->root, "spec.providerID"),
        .host = map_get(&facts->index->hosts, object->name),
    };
    if (!node->host)
        node->host =
            map_get(&facts->index->hosts, node_text(node_get(labels, "kubernetes.io/hostname")));
    add_labels(facts, node, labels);
    add_resources(facts, node, allocatable);
    add_pod_ranges(facts, node, object);
    NODE_EACH_ITEM (taint, taints)
        add_taint(facts, node,
                  (Taint){node_text_at(taint, "key"), node_text_at(taint, "value"),
                          node_text_at(taint, "effect")});
    return node;
}

static ClusterNode *node_from_pool(Facts *facts, const NodePool *pool)
{
    ClusterNode *node = NEW(facts->arena, ClusterNode);
    *node = (ClusterNode){
        .name = str_concat(facts->arena, S("pool/"), pool->name),
        .index = facts->nodes.len,
        .is_pool = true,
        .architecture = node_text(node_get(pool->labels, "kubernetes.io/arch")),
        .os = node_text(node_get(pool->labels, "kubernetes.io/os")),
    };
    /* Every kubelet sets these, so a declaration may leave them out. */
    if (!node->os.len)
        add_label(facts, node, S("kubernetes.io/os"), node->os = S("linux"));
    if (!node->architecture.len)
        add_label(facts, node, S("kubernetes.io/arch"), node->architecture = S("amd64"));
    add_labels(facts, node, pool->labels);
    add_resources(facts, node, pool->allocatable);
    VEC_EACH (taint, &pool->taints)
        add_taint(facts, node, *taint);
    return node;
}

HostFacts *facts_host(Facts *facts, Str node)
{
    return MAP_ENSURE(facts->arena, &facts->index->hosts, node, HostFacts);
}

static void add_lone_hosts(Facts *facts)
{
    Arena *a = facts->arena;
    Map placed = {0};
    VEC_EACH (node, &facts->nodes)
        map_add(a, &placed, (*node)->host->node);
    VEC_EACH (host, &facts->hosts) {
        if (map_has(&placed, (*host)->node))
            continue;
        ClusterNode node = {.name = (*host)->node,
                            .architecture = (*host)->architecture,
                            .os_image = (*host)->os,
                            .host = *host};
        VEC_PUSH(a, &facts->lone_hosts, arena_copy(a, &node, sizeof node));
    }
}

static void add_node(Facts *facts, ClusterNode *node)
{
    static const HostFacts unknown_host;
    if (!node->host)
        node->host = &unknown_host;
    VEC_PUSH(facts->arena, &facts->nodes, node);
}

void facts_build_nodes(Facts *facts)
{
    Objects by_name = {0};
    VEC_APPEND(facts->arena, &by_name, facts_objects(facts, S(""), S("Node")));
    sort_items((void *)by_name.items, by_name.len, sizeof(Object *), compare_names);
    VEC_EACH (object, &by_name)
        add_node(facts, node_from_object(facts, *object));
    VEC_EACH (pool, &facts->index->pools)
        add_node(facts, node_from_pool(facts, pool));
    add_lone_hosts(facts);
}

const NodeLabel *cluster_node_label(const ClusterNode *node, uint32_t id)
{
    const NodeLabel *labels = node->labels.items;
    size_t at = COUNT_WHILE(i, node->labels.len, labels[i].id < id);
    return at < node->labels.len && labels[at].id == id ? &labels[at] : NULL;
}

const NodeResource *cluster_node_resource(const ClusterNode *node, Str name)
{
    VEC_EACH (resource, &node->allocatable) {
        if (str_eq(resource->name, name))
            return resource;
    }
    return NULL;
}

Str taint_text(Arena *a, const Taint *taint)
{
    return str_format(a, "%.*s%s%.*s:%.*s", STR_ARG(taint->key), taint->value.len ? "=" : "",
                      STR_ARG(taint->value), STR_ARG(taint->effect));
}

Str cluster_nodes_text(Arena *a, const ClusterNodes *nodes)
{
    Buf text = {.arena = a};
    size_t shown = nodes->len <= NAMES_SHOWN + 1 ? nodes->len : NAMES_SHOWN;
    for (size_t i = 0; i < shown; i++) {
        buf_add_cstr(&text, i == 0 ? "" : i + 1 == nodes->len ? " and " : ", ");
        buf_add(&text, nodes->items[i]->name);
    }
    if (shown < nodes->len)
        buf_printf(&text, " and %zu more", nodes->len - shown);
    return buf_str(&text);
}
