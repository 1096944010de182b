/* What is known about the target cluster. Every answer is yes, no or unknown.
 * docs/facts.md describes the documents that are read. */
#ifndef PREFLIGHT_CLUSTER_FACTS_FACTS_H
#define PREFLIGHT_CLUSTER_FACTS_FACTS_H

#include "base/core/map.h"
#include "cluster/facts/node.h"
#include "diag/report.h"

#define FACTS_NO_LABEL UINT32_MAX

/* Besides Kubernetes objects and HostFacts (node.h), a facts file holds:
 *
 *   apiVersion: preflight/v1
 *   kind: ClusterFacts
 *   version: v1.31.3+k3s1
 *   minor: 31+                                # if /version says more than the number
 *   complete: [Node, Namespace, Secret]       # listed in full, even if none occurs
 *   completeIn: {team-a: [Secret, Pod]}       # listed in full in these namespaces only
 *   forbidden:                                # unknown, whatever occurs
 *   - {kind: Secret, namespace: team-b, permission: list secrets in team-b}
 *   apis:                                     # all of discovery: plural to kind
 *     apps/v1: {deployments: Deployment}
 *     metrics.k8s.io/v1beta1: null            # served, and its discovery failed
 *   nodePools:                                # nodes that an autoscaler would add
 *   - {name: gpu, labels: {}, taints: [{key, value, effect}], allocatable: {}}
 *
 * and `kind: ClusterSchemas` with `schemas:`, the components.schemas of /openapi/v3.
 * Of a Secret only the metadata is read, and of a ConfigMap its keys too. */
typedef struct Facts {
    Arena *arena;
    bool given;          /* some document was read */
    Str version;         /* of the cluster, else of its newest kubelet; may be empty */
    Str minor;           /* as a managed cluster spells it: `34+`; else empty */
    ClusterNodes nodes;  /* by name, then the declared pools; see facts_know_nodes */
    Objects crds;        /* see facts_list_complete */
    const Node *schemas; /* of a ClusterSchemas document, or NULL */
    VEC(HostFacts *) hosts;
    ClusterNodes lone_hosts; /* one for each HostFacts whose Node is not among the facts */
    struct FactsIndex *index;
} Facts;

/* Loading: facts_new, any number of facts_add_*, then facts_finish. What is added must live as
 * long as `a`. Of two objects with one name the later stands. On false `report` has a failure. */
Facts *facts_new(Arena *a);
bool facts_add_file(Facts *facts, Str path, Report *report);
bool facts_add_source(Facts *facts, const Source *source, Report *report);
bool facts_add_document(Facts *facts, const YamlDocument *document, Report *report);
/* What is known of a node's machine so far, to add to. */
HostFacts *facts_host(Facts *facts, Str node);
void facts_finish(Facts *facts);

/* The rest may be called from any thread after facts_finish. `namespace` is empty for kinds that
 * have none. */

/* Whether `nodes` is every node of the cluster. */
bool facts_know_nodes(const Facts *facts);
/* Whether every object of this kind, in this namespace, is among the facts. */
bool facts_list_complete(const Facts *facts, Str kind, Str namespace);
/* Why it is not, and what would make it so, for an `unchecked` entry. */
Str facts_why_unknown(Arena *a, const Facts *facts, Str kind, Str namespace);

/* Those of every namespace, in the order read. Never NULL. */
const Objects *facts_objects(const Facts *facts, Str group, Str kind);
const Object *facts_find(const Facts *facts, Str group, Str kind, Str namespace, Str name);
Truth facts_has(const Facts *facts, Str group, Str kind, Str namespace, Str name);

/* The `apis` map, or NULL when discovery is not among the facts. */
const Node *facts_discovery(const Facts *facts);
/* The CRD of a group whose kind or plural is `name`, or NULL. */
const Object *facts_find_crd(const Facts *facts, Str group, Str name);
/* An empty `version` means any. */
bool crd_serves_version(const Object *crd, Str version);
/* Whether discovery or a CRD shows this API group. */
bool facts_has_group(const Facts *facts, Str group);
/* Whether a resource that is not built in is served. `name` is its kind or its plural; an empty
 * `version` means any. Without discovery this goes by the CRDs and APIServices. */
Truth facts_serves(const Facts *facts, Str group, Str version, Str name);

typedef struct {
    uint32_t node, value; /* positions in Facts.nodes and in the column's `values` */
} LabelUse;

/* One label key across all nodes. */
typedef struct {
    Str key;
    uint32_t id;
    Map values; /* the distinct ones, in the order met */
    VEC(LabelUse) uses;
} LabelColumn;

typedef VEC(LabelColumn *) LabelColumns;

/* A number for a label key, or FACTS_NO_LABEL if no node has it. */
uint32_t facts_label_id(const Facts *facts, Str key);
/* Every label key that some node has, by id. */
const LabelColumns *facts_labels(const Facts *facts);

#endif
