/* Rule packs: what vendors' components need and provide, and how distributions differ.
 * docs/packs.md describes the format. */
#ifndef PREFLIGHT_CLUSTER_PACKS_PACK_H
#define PREFLIGHT_CLUSTER_PACKS_PACK_H

#include "cluster/packs/pattern.h"
#include "diag/report.h"
#include "kube/object.h"

/* Holds for a container if every field that is given does; a list holds if any pattern does. */
typedef struct {
    StrVec image; /* without tag or digest */
    StrVec tag;
    StrVec command;   /* the base name of a program that it starts, also through a shell */
    StrVec arg;       /* a word of its command and arguments */
    StrVec kind;      /* of the workload */
    StrVec host_path; /* of one of the pod's volumes */
    Str version_below;
    const Node *env, *labels, *node_selector;
    const Node *setting; /* keys, at any depth, in the YAML files that it gets from ConfigMaps */
    bool default_command, privileged, host_pid;
} ContainerMatch;

typedef VEC(ContainerMatch) ContainerMatches;

/* Holds if any of `when` does, or there is none, and none of `unless` does. */
typedef struct {
    ContainerMatches when, unless;
} ContainerCondition;

typedef enum {
    MOUNT_REQUIRED,   /* it cannot do its job without */
    MOUNT_USUAL,      /* it loses part of its job, or has another way */
    MOUNT_IF_ON_HOST, /* worth mounting where the host has it */
    MOUNT_IF_MOUNTED, /* optional, but has to be mounted in the right way */
} MountLevel;

typedef enum { PROPAGATE_NONE, PROPAGATE_FROM_HOST, PROPAGATE_BOTH_WAYS } Propagation;
/* As in a volume mount, by Propagation; NULL-terminated. */
extern const char *const propagation_names[];

typedef enum { SCOPE_CONTAINER, SCOPE_POD } MountScope;

typedef struct {
    Str path; /* on the host; may start with a place, as in "{kubelet-root}/pods" */
    StrVec alternatives;
    Str at;              /* in the container: a path, "same", "as-on-host", or empty for anywhere */
    Str at_flag, at_env; /* where one of these is set, it gives the path in the container */
    Str unless_on_host;  /* a host that has this path has no need */
    MountLevel level;
    MountScope scope;
    Propagation propagation;
    bool any_source; /* whatever is mounted where it looks will do */
    bool writable, unconfirmed;
    ContainerCondition condition;
    Str why;
} MountNeed;

typedef struct {
    Str name;            /* plural.group */
    StrVec alternatives; /* other such names that serve as well */
    Str kind;
    bool degrades; /* it keeps running without */
    bool unconfirmed;
    ContainerCondition condition;
    Str why;
} CrdNeed;

/* Something that its account must be allowed to do. */
typedef struct {
    StrVec verbs, resources; /* each verb on each; "pods", or "pods/status" */
    Str group;
    bool namespaced; /* a right in one namespace, or to one name, will do */
    bool degrades;   /* it does the rest of its job without */
    bool unconfirmed;
    ContainerCondition condition;
    Str why;
} PermissionNeed;

/* A TCP port that it listens on, whether or not the manifest declares it. */
typedef struct {
    StrVec flags; /* that give the port or an address; the first that is set decides */
    Str port;     /* when none is set; empty if it then does not listen */
    ContainerCondition condition;
} ListenPort;

/* A program that it runs on the host, and not from its image. */
typedef struct {
    Str name, package;
    bool degrades;
    ContainerCondition condition;
    Str why;
} HostProgramNeed;

/* A network plugin that goes by each node's podCIDR, and where it is told the range of all pods'
 * addresses, if it has one. */
typedef struct {
    Str env;        /* a variable, or else */
    StrVec setting; /* keys at the top of its `config` */
    bool degrades;  /* it keeps running if they differ */
    ContainerCondition condition;
    Str why;
} PodNetwork;

/* What the vendor's published image is known to hold. */
typedef enum { STOCK_UNKNOWN, STOCK_HAS, STOCK_PROBABLY_LACKS, STOCK_LACKS } StockImage;

/* A file that must be in the image. */
typedef struct {
    Str path;
    bool only_on_vm;
    Str package;      /* that brings it; may be empty */
    StrVec fallbacks; /* files that probably serve in its place: with one of them, only warn */
    StockImage stock;
    bool unconfirmed;
    Str why;
} FileNeed;

/* A flag whose value must be the host's path of the file that another flag names. */
typedef struct {
    Str flag, same_file_as, why;
} HostPathFlag;

typedef struct {
    Str name;
    StrVec distributions; /* where the pod has to name it */
    Str why;
} RuntimeClassNeed;

/* A label whose key is built from the fields of each PCI device, as its settings say. */
typedef struct {
    Str fields_setting, classes_setting;
    StrVec fields, classes; /* the defaults */
} PciLabelling;

typedef enum { LABEL_OWN_NODES, LABEL_ANY_NODE } LabelReach;

/* For each key, the first offer of a component that fits decides. */
typedef struct {
    StrVec keys;
    StrVec values; /* empty: any */
    LabelReach reach;
    StrVec given; /* "key=value": the node must have, or get, one of these */
    Str through;  /* a component that has to run somewhere */
    Str hardware; /* that the node must have */
    const PciLabelling *pci;
    bool conditional; /* on something that facts do not show */
    bool rare;        /* too unusual to count on when nodes are unknown */
} LabelOffer;

/* Labels that are spelled out in objects of `kind`, or else in the component's configuration. */
typedef struct {
    Str kind;
    StrVec paths;
    Str prefix; /* for keys that have none */
} LabelList;

typedef struct {
    VEC(LabelOffer) labels;
    VEC(LabelList) label_lists;
    StrVec crds, resources;
    StrVec objects; /* "Kind/name" */
} Provisions;

/* Recognises a Dockerfile that copies one of `copies` and has one of `mentions` in its text. */
typedef struct {
    StrVec copies, mentions;
} DockerfileMatch;

/* The pods that an operator creates in its own namespace. */
typedef struct {
    bool critical_pods, privileged_pods;
} Spawns;

typedef struct {
    Str id;
    Str title; /* fits inside a sentence: "the Ascend device plugin" */
    ContainerCondition condition;
    const DockerfileMatch *dockerfile;
    bool generic;    /* a role, which applies only to pods that no other component describes */
    Str idle;        /* why having no pods is normal */
    Str hardware;    /* that it serves */
    Str config;      /* the ConfigMap key that holds its settings */
    StrVec evidence; /* node label keys that show it to be installed */
    Str kubernetes;  /* the oldest version that it runs on */
    Str privileged, host_network; /* why it needs these, if it does */
    const RuntimeClassNeed *runtime_class;
    VEC(MountNeed) mounts;
    StrVec host_paths; /* others that its manifests mount, for host facts to cover */
    VEC(HostPathFlag) host_path_flags;
    VEC(CrdNeed) crds;
    VEC(FileNeed) files;
    VEC(PermissionNeed) permissions;
    VEC(ListenPort) ports;
    VEC(HostProgramNeed) host_programs;
    Str host_pid;   /* why it needs that, if it does */
    Str every_node; /* why a node without its pod is of no use */
    const PodNetwork *pod_network;
    Str driver_socket_flag; /* gives the host's path of the socket of the CSI driver in its pod */
    const Spawns *spawns;
    const Provisions *provides; /* never NULL */
} Component;

typedef VEC(const Component *) Components;

typedef struct {
    Str id, title, pci_vendor;
    StrVec pci_classes;
    StrVec labels, resources, taints; /* any of these on a node shows the hardware */
    StrVec virtual_resources;         /* that a scheduler extender counts, and no node lists */
} Hardware;

typedef struct {
    StrVec keys;
    StrVec values; /* all that it can have; empty when open */
    Str set_by, replaced_by;
    bool well_known; /* clusters have it without anyone's doing */
    bool platform;   /* it tells operating systems or processors apart */
} KnownLabel;

typedef struct {
    StrVec groups;
    Str installed_by;
    Str built_into;          /* a distribution */
    Str defined_by;          /* a kind whose objects add kinds to this group at run time */
    bool aggregated;         /* served without CRDs */
    bool local;              /* of files that tools read, and no cluster serves */
    StrVec core_kinds;       /* that its tools also take with `apiVersion: v1` */
    const Node *fixed_names; /* kind to the only name that is heeded */
} KnownApi;

typedef struct {
    Str api_version, kind;
    const Node *spec;
} Outline;

typedef enum {
    CONVENTION_COLLECTION,
    CONVENTION_SCALAR,
    CONVENTION_LINES, /* text of several lines */
    CONVENTION_JSON,  /* text that holds JSON */
} ConventionForm;

/* A value that suits a chart's key of one of these names. */
typedef struct {
    StrVec names; /* last words, in lower case; `=` marks a whole name */
    ConventionForm form;
    Str field;    /* of Kubernetes, that it is meant for */
    StrVec kinds; /* of the objects that have that field; empty for any */
    Str value;    /* JSON, with `@` where a made-up name goes */
} Convention;

/* Holds for a node if every field that is given does. `labels` are "key" or "key=value". */
typedef struct {
    StrVec kubelet_version, os_image, runtime, provider_id, architecture, labels, dmi, product;
} NodeMatch;

typedef VEC(NodeMatch) NodeMatches;

typedef struct {
    Str answer; /* a hypervisor's name, "vm" or "none" */
    NodeMatches match, unless;
    bool unconfirmed;
} VirtualizationSign;

/* Something that distributions keep in different folders. */
typedef struct {
    Str id, title;
    StrVec contents; /* if given, only these entries of the folder belong to the place */
    StrVec markers;  /* entries whose name shows that their folder is this place */
    bool socket;
    bool fixed; /* it stays put when the folder around it is moved */
} HostPlace;

typedef struct {
    Str place;
    StrVec paths;      /* any of them serves */
    bool usually;      /* can be configured otherwise, or is unconfirmed */
    bool exclusive;    /* no node of another distribution has this path */
    bool side_by_side; /* any node may have it as well as its own */
    bool own_network;  /* only while the distribution runs its own network plugin */
} HostLocation;

/* Pod Security that no namespace label shows. */
typedef struct {
    Str enforce;
    StrVec exempt;
    Str condition; /* "when it runs with a CIS profile"; empty if it always holds */
} PodSecurityDefault;

/* Objects that decide what a pod may ask of its host, as OpenShift has them. */
typedef struct {
    Str group, kind, plural;
    const Node *built_in; /* by name, with the fields that such an object has */
    StrVec exempt;        /* namespaces */
    Str exempt_label;     /* a namespace's run level: 0 and 1 are exempt */
} SecurityConstraints;

typedef struct {
    Str id, title;
    NodeMatches match; /* empty: every node */
    StrVec groups;     /* API groups that only it has */
    VEC(HostLocation) locations;
    StrVec writable;  /* if given, everything else on the host is read-only */
    StrVec read_only; /* besides that */
    const PodSecurityDefault *pod_security;
    const SecurityConstraints *security_constraints;
    bool critical_pods_need_quota;
    bool completes_security_context; /* its admission fills in what `restricted` demands */
    bool tolerates_resources; /* its admission tolerates taints named after requested resources */
    bool adds_nodes;          /* it makes nodes to fit pending pods */
} Distribution;

/* Holds for an object that has something at `path`; with `values`, one of those. */
typedef struct {
    Str path;
    StrVec values;
} SettingTest;

/* Holds if all of `when` do, and none of `unless`. */
typedef struct {
    VEC(SettingTest) when, unless;
} SettingCondition;

/* The nodes that match `only`, or all if it is empty, and not `except`. */
typedef struct {
    NodeMatches only, except;
} NodeChoice;

/* Where an operator reads a value. The first of `from` that is set decides, then `env`. */
typedef struct {
    StrVec from;
    Str env; /* of the operator's own container */
} OperatorSetting;

typedef struct {
    OperatorSetting setting;
    Str fallback, below, type;
    SettingCondition condition;
    NodeChoice nodes;
    bool degrades;
    Str advice; /* says where to set it, if its path does not */
} OperandPath;

typedef struct {
    OperatorSetting setting;
    bool merges;     /* every one of `from` counts, and not just the first */
    const Node *own; /* a map whose `tolerations` the pods have anyway */
    bool replaces;   /* ... unless the setting gives some */
} OperandTolerations;

/* How many pods it has, when each needs a node to itself. */
typedef struct {
    OperatorSetting setting;
    Str fallback;
    SettingCondition condition;
} OperandSpread;

/* The object that an operator makes pods from. */
typedef struct {
    Str group, kind, name;
} OperandSource;

/* A workload that an operator will make. */
typedef struct {
    Str kind, name;
    const OperandSource *source;
    SettingCondition condition;
    Str hardware; /* it is meant for the nodes that have this */
    NodeChoice nodes;
    const OperandTolerations *tolerations;
    const OperatorSetting *node_affinity, *node_selector;
    const OperatorSetting *node_names; /* a list of `{name}`: it is meant for just those nodes */
    const OperandSpread *spread;
    VEC(OperandPath) host_paths;
    bool unconfirmed;
} KnownOperand;

typedef struct {
    Str title;
    StrVec images;
    VEC(KnownOperand) operands;
} KnownOperator;

/* Images that can no longer be pulled. */
typedef struct {
    StrVec prefixes;
    StrVec only, except; /* patterns for the whole reference; an empty `only` is any */
    Str successor, why;
} RetiredRegistry;

/* Where an object describes a node's machine. A path is a list of keys, as keys may hold dots. */
typedef struct {
    Str node_label; /* names the node; without it, the object's own name does */
    StrVec dmi, pci_devices;
} HostFields;

/* A custom kind that a snapshot lists. */
typedef struct {
    Str api_version, kind, plural;
    bool namespaced;
    StrVec fields; /* that it keeps */
    const HostFields *host;
} ListedKind;

/* How much a symptom tells; the first tells the most. */
typedef enum {
    SYMPTOM_CAUSE,   /* `no runtime for "nvidia" is configured` */
    SYMPTOM_BROAD,   /* a cause too, unless its line has a closer one: `Failed to pull image` */
    SYMPTOM_GENERAL, /* what healthy programs also say, in passing: `connection refused` */
    SYMPTOM_STATE,   /* only that something fails: `CrashLoopBackOff` */
} SymptomLevel;

/* Words that a failure leaves in a log, an event or an error. symptoms/phrase.h has their form. */
typedef struct {
    StrVec match;
    StrVec given;  /* one of these must be somewhere in the same text */
    StrVec unless; /* none of these may overlap the match */
    SymptomLevel level;
    Str cause, help;    /* may use the `{name}`s of `match` */
    StrVec fields;      /* keys of a pod's spec that it comes from, the likeliest first */
    Str confirm;        /* arguments for preflight */
    StrVec foreseen_by; /* the rules that find the same cause in a spec */
} Symptom;

/* A line with one of the first phrases shows no symptom if one of the second soon follows. */
typedef struct {
    StrVec failure, success;
} Recovery;

typedef struct {
    Str name;
    StrVec keywords; /* its components are tried only on containers that mention one */
    VEC(Component) components;
    VEC(Hardware) hardware;
    VEC(KnownLabel) labels;
    VEC(KnownApi) apis;
    VEC(Outline) outlines;
    VEC(Convention) conventions;
    VEC(VirtualizationSign) virtualization;
    VEC(HostPlace) places;
    VEC(Distribution) distributions;
    VEC(KnownOperator) operators;
    VEC(RetiredRegistry) retired_registries;
    VEC(ListedKind) snapshot;
    VEC(Symptom) symptoms;
    VEC(Recovery) recoveries;
} Pack;

typedef VEC(const Pack *) PackList;
typedef struct Packs Packs;

/* Reads every .yaml and .yml file in `dirs` now; the embedded packs are parsed on first use.
 * A user's packs come first, and one that has an embedded pack's name replaces it.
 * NULL, with failures in `report`, if a pack is wrong. The result serves any thread. */
const Packs *packs_load(Arena *a, const StrVec *dirs, Report *report);

/* The packs that have a top-level key, such as "components" or "distributions". Only that
 * section of each may be read. */
PackList packs_with(Arena *a, const Packs *packs, const char *section);
/* The same, leaving unparsed the embedded packs whose section does not spell out `text`. */
PackList packs_naming(Arena *a, const Packs *packs, const char *section, Str text);
/* The same for the components of packs with a keyword that occurs in `text`. */
PackList packs_mentioned(Arena *a, const Packs *packs, Str text);

/* The patterns of every `arg` and `command` in the packs: the words that they look for. */
StrVec packs_word_patterns(Arena *a, const Packs *packs);

/* Each is NULL when no pack has it. */
const Component *packs_component(Arena *a, const Packs *packs, Str id);
const Hardware *packs_hardware(Arena *a, const Packs *packs, Str id);
const KnownLabel *packs_label(Arena *a, const Packs *packs, Str key);
const KnownApi *packs_api(Arena *a, const Packs *packs, Str group);
const Outline *packs_outline(Arena *a, const Packs *packs, Str api_version, Str kind);

/* The hardware whose PCI vendor id occurs in the text, or NULL. */
const Hardware *packs_pci_vendor_in(Arena *a, const Packs *packs, Str text);

#endif
