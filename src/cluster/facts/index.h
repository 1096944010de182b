/* The inside of Facts, shared by the files of this folder. */
#ifndef PREFLIGHT_CLUSTER_FACTS_INDEX_H
#define PREFLIGHT_CLUSTER_FACTS_INDEX_H

#include "cluster/facts/facts.h"
#include "syntax/yaml/record.h"

typedef struct GroupObjects {
    Str group;
    Objects objects;
    Map by_namespace; /* to a Map from name to Object */
    struct GroupObjects *next;
} GroupObjects;

/* What is known of one kind. Sets hold namespaces, and "" for the whole cluster. */
typedef struct {
    GroupObjects *groups;
    bool complete;
    Map complete_in;
    Map forbidden; /* to the missing permission, a Str */
} KindFacts;

typedef struct {
    Str name;
    const Node *labels, *allocatable;
    VEC(Taint) taints;
} NodePool;

typedef struct FactsIndex {
    Map kinds;             /* to KindFacts */
    Map namespaces;        /* those that occur */
    bool names_namespaces; /* a ClusterFacts has `completeIn` */
    Map hosts;             /* by node name */
    VEC(NodePool) pools;
    const Node *discovery;
    Map crds; /* group to a Map from kind and plural to the CRD */
    Map columns_by_key;
    LabelColumns columns;
    Map texts;  /* versions, resource names and the like, one copy of each */
    Map taints; /* "key=value:effect" to the one such Taint */
} FactsIndex;

KindFacts *facts_kind(Facts *facts, Str kind);

/* Reads a ClusterFacts, HostFacts or ClusterSchemas document. */
bool facts_read_own(Facts *facts, const Node *root, RecordError *error);
void host_index_paths(Arena *a, HostFacts *host);
/* Fills `nodes` and `lone_hosts`. */
void facts_build_nodes(Facts *facts);

#endif
