/* What is known of one node: its Node object, and what was seen on the host itself. */
#ifndef PREFLIGHT_CLUSTER_FACTS_NODE_H
#define PREFLIGHT_CLUSTER_FACTS_NODE_H

#include "base/core/map.h"
#include "kube/object.h"

typedef enum { TRUTH_UNKNOWN, TRUTH_NO, TRUTH_YES } Truth;

typedef enum {
    HOST_PATH_UNKNOWN,
    HOST_PATH_ABSENT,
    HOST_PATH_FILE,
    HOST_PATH_DIRECTORY,
    HOST_PATH_SOCKET,
    HOST_PATH_CHAR_DEVICE,
    HOST_PATH_BLOCK_DEVICE,
} HostPathKind;

/* The words of a facts file, by HostPathKind; NULL-terminated. */
extern const char *const host_path_kind_names[];

/* The DMI fields that name a machine's maker, as under /sys/class/dmi/id; NULL-terminated. */
extern const char *const host_dmi_fields[];

/* Four lower-case hex digits each. */
typedef struct {
    Str class, vendor, device;
} PciDevice;

/* A HostFacts document; the keys are in the comments. Empty means unknown. */
typedef struct {
    Str node;                   /* node */
    Str virtualization;         /* virtualization: a hypervisor's name, none or unknown */
    Str architecture;           /* architecture: amd64, arm64... */
    Str os;                     /* os: PRETTY_NAME */
    Str runtime;                /* containerRuntime: containerd, cri-o, docker */
    Str kubelet_root;           /* kubeletRoot */
    const Node *dmi;            /* dmi: {sys_vendor: ..., product_name: ...} */
    const Node *paths;          /* paths: {PATH: one of host_path_kind_names}, links followed */
    VEC(PciDevice) pci_devices; /* pciDevices: [{class, vendor, device}], all of them */
    StrVec read_only;           /* readOnly: folders in which nothing can be created */
    Map path_kinds;             /* `paths`, indexed */
} HostFacts;

/* Equal taints are one object, so pointers can be compared. */
typedef struct {
    Str key, value, effect;
} Taint;

typedef struct {
    uint32_t id; /* of the key: see facts_label_id */
    Str key, value;
} NodeLabel;

typedef struct {
    Str name;
    int64_t amount; /* in thousandths */
    const Node *written;
} NodeResource;

typedef struct {
    Str name;
    size_t index; /* in Facts.nodes */
    /* Stands for the nodes of a declared pool, which may have none at present. */
    bool is_pool;
    bool unschedulable;
    VEC(NodeLabel) labels; /* sorted by id */
    VEC(const Taint *) taints;
    VEC(NodeResource) allocatable; /* empty when unknown */
    Str architecture, os, os_image, kubelet_version, runtime, provider_id;
    StrVec pod_ranges;     /* its podCIDRs */
    bool lacks_pod_ranges; /* the whole object was read, so it has none indeed */
    /* From HostFacts, or from the node's NodeFeature object. Never NULL. */
    const HostFacts *host;
} ClusterNode;

typedef VEC(const ClusterNode *) ClusterNodes;

/* Each is NULL when the node has none such. */
const NodeResource *cluster_node_resource(const ClusterNode *node, Str name);
const NodeLabel *cluster_node_label(const ClusterNode *node, uint32_t id);

/* `path` must be clean. Takes /var/run for /run, and knows that nothing lies below what is absent
 * and that whatever has something below it is a directory. */
HostPathKind host_path_kind(const HostFacts *host, Str path);
/* A clean path with /var/run spelled /run, as the link between them makes them one. */
Str host_path_canonical(Str path);

/* "key=value:Effect". */
Str taint_text(Arena *a, const Taint *taint);
/* "a, b, c and 12 more": short enough for a message. */
Str cluster_nodes_text(Arena *a, const ClusterNodes *nodes);

#endif
