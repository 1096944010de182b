/* The facts documents that are ours rather than Kubernetes'. */
#include "cluster/facts/index.h"

#include "base/os/path.h"
#include "kube/apis.h"
#include "kube/version.h"

typedef struct {
    Str kind, namespace, permission;
} Forbidden;

typedef struct {
    Str version, minor;
    StrVec complete;
    const Node *complete_in, *apis;
    VEC(Forbidden) forbidden;
    VEC(NodePool) pools;
} ClusterFacts;

static const char *verify_taint(const void *record)
{
    const Taint *taint = record;
    return STR_IN(taint->effect, "NoSchedule", "PreferNoSchedule", "NoExecute")
               ? NULL
               : "has the effect NoSchedule, PreferNoSchedule or NoExecute";
}

static const RecordField taint_fields[] = {
    RECORD_FIELD(Taint, "key", key, RECORD_TEXT, .required = true),
    RECORD_FIELD(Taint, "value", value, RECORD_TEXT),
    RECORD_FIELD(Taint, "effect", effect, RECORD_TEXT, .required = true),
    {0},
};
static const RecordType taint_type = {"a taint", sizeof(Taint), taint_fields, verify_taint};

static const RecordField pool_fields[] = {
    RECORD_FIELD(NodePool, "name", name, RECORD_TEXT, .required = true),
    RECORD_FIELD(NodePool, "labels", labels, RECORD_PAIRS),
    RECORD_FIELD(NodePool, "taints", taints, RECORD_SEVERAL, .of = &taint_type),
    RECORD_FIELD(NodePool, "allocatable", allocatable, RECORD_PAIRS),
    {0},
};
static const RecordType pool_type = {"a node pool", sizeof(NodePool), pool_fields};

static const RecordField forbidden_fields[] = {
    RECORD_FIELD(Forbidden, "kind", kind, RECORD_TEXT, .required = true),
    RECORD_FIELD(Forbidden, "namespace", namespace, RECORD_TEXT),
    RECORD_FIELD(Forbidden, "permission", permission, RECORD_TEXT),
    {0},
};
static const RecordType forbidden_type = {"a forbidden list", sizeof(Forbidden), forbidden_fields};

static const RecordField cluster_fields[] = {
    RECORD_ENVELOPE,
    {.name = "metadata", .kind = RECORD_SKIP},
    RECORD_FIELD(ClusterFacts, "version", version, RECORD_TEXT),
    RECORD_FIELD(ClusterFacts, "minor", minor, RECORD_TEXT),
    RECORD_FIELD(ClusterFacts, "complete", complete, RECORD_TEXTS),
    RECORD_FIELD(ClusterFacts, "completeIn", complete_in, RECORD_MAP),
    RECORD_FIELD(ClusterFacts, "forbidden", forbidden, RECORD_SEVERAL, .of = &forbidden_type),
    RECORD_FIELD(ClusterFacts, "apis", apis, RECORD_MAP),
    RECORD_FIELD(ClusterFacts, "nodePools", pools, RECORD_SEVERAL, .of = &pool_type),
    {0},
};
static const RecordType cluster_type = {"ClusterFacts", sizeof(ClusterFacts), cluster_fields};

/* Empty when the host would not tell. */
static bool is_pci_id(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (char_hex_value(text.ptr[i]) < 0 || char_lower(text.ptr[i]) != text.ptr[i])
            return false;
    return text.len == 4 || !text.len;
}

static const char *verify_pci(const void *record)
{
    const PciDevice *pci = record;
    return is_pci_id(pci->class) && is_pci_id(pci->vendor) && is_pci_id(pci->device)
               ? NULL
               : "has four lower-case hex digits in each field";
}

/* Any other word names a hypervisor, so these would mean the opposite of what they say. */
static const char *verify_host(const void *record)
{
    const HostFacts *host = record;
    return STR_IN(host->virtualization, "no", "false", "off", "None", "bare-metal", "metal",
                  "physical")
               ? "takes `virtualization: none` for a physical machine"
               : NULL;
}

static const RecordField pci_fields[] = {
    RECORD_FIELD(PciDevice, "class", class, RECORD_TEXT, .required = true),
    RECORD_FIELD(PciDevice, "vendor", vendor, RECORD_TEXT, .required = true),
    RECORD_FIELD(PciDevice, "device", device, RECORD_TEXT),
    {0},
};
static const RecordType pci_type = {"a PCI device", sizeof(PciDevice), pci_fields, verify_pci};

static const RecordField host_fields[] = {
    RECORD_ENVELOPE,
    {.name = "metadata", .kind = RECORD_SKIP},
    RECORD_FIELD(HostFacts, "node", node, RECORD_TEXT, .required = true),
    RECORD_FIELD(HostFacts, "virtualization", virtualization, RECORD_TEXT),
    RECORD_FIELD(HostFacts, "architecture", architecture, RECORD_TEXT),
    RECORD_FIELD(HostFacts, "os", os, RECORD_TEXT),
    RECORD_FIELD(HostFacts, "containerRuntime", runtime, RECORD_TEXT),
    RECORD_FIELD(HostFacts, "kubeletRoot", kubelet_root, RECORD_TEXT),
    RECORD_FIELD(HostFacts, "dmi", dmi, RECORD_PAIRS),
    RECORD_FIELD(HostFacts, "paths", paths, RECORD_PAIRS, .choices = host_path_kind_names),
    RECORD_FIELD(HostFacts, "pciDevices", pci_devices, RECORD_SEVERAL, .of = &pci_type),
    RECORD_FIELD(HostFacts, "readOnly", read_only, RECORD_TEXTS),
    {0},
};
static const RecordType host_type = {"HostFacts", sizeof(HostFacts), host_fields, verify_host};

/* `nodes` or `Nodes` for `Node` would silently leave the kind unknown. */
static bool check_kind_name(Arena *a, Str name, Span at, RecordError *error)
{
    for (size_t i = 0; i < kube_api_count(); i++) {
        KubeApi api = kube_api_at(i);
        if (!str_eq(name, api.kind) &&
            (str_eq_nocase(name, api.kind) || str_eq_nocase(name, api.plural)) &&
            !str_eq_nocase(api.kind, api.plural))
            return record_fail(a, error, at, "`%.*s` is not a kind; did you mean `%.*s`?",
                               STR_ARG(name), STR_ARG(api.kind));
    }
    return true;
}

static bool read_complete_in(Facts *facts, const Node *map, RecordError *error)
{
    Arena *a = facts->arena;
    NODE_EACH_PAIR (pair, map) {
        facts->index->names_namespaces = true;
        if (!node_is_list(&pair->value))
            return record_fail(a, error, pair->key.span,
                               "`completeIn` takes a list of kinds for each namespace");
        NODE_EACH_ITEM (kind, &pair->value) {
            if (!check_kind_name(a, node_text(kind), kind->span, error))
                return false;
            map_add(a, &facts_kind(facts, node_text(kind))->complete_in, node_text(&pair->key));
        }
    }
    return true;
}

static bool read_cluster(Facts *facts, const Node *root, RecordError *error)
{
    Arena *a = facts->arena;
    ClusterFacts cluster = {0};
    int minor;
    if (!record_read(a, &cluster_type, root, &cluster, error))
        return false;
    if (cluster.version.len && !kube_version_minor(cluster.version, &minor))
        return record_fail(a, error, node_get(root, "version")->span,
                           "`version` takes a Kubernetes version such as v1.31.3");
    if (cluster.version.len) {
        facts->version = cluster.version;
        facts->minor = cluster.minor;
    }
    if (cluster.apis)
        facts->index->discovery = cluster.apis;
    VEC_EACH (kind, &cluster.complete) {
        if (!check_kind_name(a, *kind, node_get(root, "complete")->span, error))
            return false;
        facts_kind(facts, *kind)->complete = true;
    }
    VEC_EACH (list, &cluster.forbidden)
        map_put(a, &facts_kind(facts, list->kind)->forbidden, list->namespace, &list->permission);
    VEC_APPEND(a, &facts->index->pools, &cluster.pools);
    return read_complete_in(facts, cluster.complete_in, error);
}

static bool read_host(Facts *facts, const Node *root, RecordError *error)
{
    Arena *a = facts->arena;
    HostFacts *host = NEW(a, HostFacts);
    if (!record_read(a, &host_type, root, host, error))
        return false;
    NODE_EACH_PAIR (pair, host->paths) {
        if (!path_is_absolute(node_text(&pair->key)))
            return record_fail(a, error, pair->key.span, "`paths` takes absolute paths");
    }
    host_index_paths(a, host);
    if (host->kubelet_root.len)
        host->kubelet_root = path_clean(a, host->kubelet_root);

    MapEntry *known = map_entry(a, &facts->index->hosts, host->node);
    if (known->value) {
        *(HostFacts *)known->value = *host;
    } else {
        known->value = host;
        VEC_PUSH(a, &facts->hosts, host);
    }
    return true;
}

bool facts_read_own(Facts *facts, const Node *root, RecordError *error)
{
    Arena *a = facts->arena;
    Str kind = node_text_at(root, "kind");
    if (!record_check_version(a, root, error))
        return false;
    if (str_is(kind, "ClusterFacts"))
        return read_cluster(facts, root, error);
    if (str_is(kind, "HostFacts"))
        return read_host(facts, root, error);
    if (!str_is(kind, "ClusterSchemas"))
        return record_fail(a, error, root->span,
                           "the kind of a facts document is ClusterFacts, HostFacts or "
                           "ClusterSchemas, not `%.*s`",
                           STR_ARG(str_excerpt(a, kind, 40)));
    facts->schemas = node_get(root, "schemas");
    return node_is_map(facts->schemas) ||
           record_fail(a, error, root->span, "ClusterSchemas needs the map `schemas`");
}
