/* A pod's demands on nodes, read once so that they can be tried on thousands. */
#ifndef PREFLIGHT_CLUSTER_PLACEMENT_CONSTRAINTS_H
#define PREFLIGHT_CLUSTER_PLACEMENT_CONSTRAINTS_H

#include "cluster/facts/facts.h"

typedef enum {
    REQUIRE_IN,
    REQUIRE_NOT_IN,
    REQUIRE_EXISTS,
    REQUIRE_DOES_NOT_EXIST,
    REQUIRE_GREATER,
    REQUIRE_LESS,
    REQUIRE_IMPOSSIBLE, /* malformed: Kubernetes takes its term to match nothing */
} RequirementOperator;

/* One nodeSelector entry, match expression or match field. */
typedef struct {
    Span at; /* its key */
    Str key;
    uint32_t key_id;
    RequirementOperator op;
    StrVec values;
    int64_t bound;
    bool on_name; /* a match field: it tests the node's name */
} Requirement;

/* All must hold. */
typedef VEC(Requirement) Requirements;

typedef struct {
    Str key, value, effect;
    bool any_value;
} Toleration;

typedef struct {
    Span at;
    Str name;
    int64_t amount; /* for the whole pod, in thousandths */
} ResourceRequest;

typedef struct {
    bool daemon, host_network;
    const Node *node_name; /* NULL when not set */
    Requirements selector;
    VEC(Requirements) terms;     /* of the required node affinity; any one must hold */
    VEC(Toleration) tolerations; /* without those that Kubernetes adds */
    VEC(ResourceRequest) requests;
} Constraints;

Constraints *constraints_read(Arena *a, const Pod *pod, const Facts *facts);
/* Adds the `nodeSelector` and `tolerations` of a map, such as a RuntimeClass's `scheduling`. */
void constraints_merge(Arena *a, Constraints *constraints, const Node *map, const Facts *facts);

bool constraints_tolerate(const Constraints *constraints, const Taint *taint);

bool requirement_holds(const Requirement *requirement, const ClusterNode *node);
/* The same for all of the facts' nodes, and much faster than one by one. */
void requirement_holds_each(Arena *a, const Requirement *requirement, const Facts *facts,
                            bool *holds);
/* Whether a label with this value would meet it. */
bool requirement_accepts(const Requirement *requirement, Str value);
/* Whether it asks for a label to be there, and so can be met by labelling a node. */
bool requirement_wants_label(const Requirement *requirement);
/* As a label selector: "a=b", "a in (b, c)", "!a". */
Str requirement_text(Arena *a, const Requirement *requirement);

/* Whether a device plugin or an operator, rather than the kubelet, offers this resource. */
bool resource_is_extended(Str name);
/* How much of a resource the node can give to pods, in thousandths. False when that is unknown. */
bool resource_allocatable(const ClusterNode *node, Str name, int64_t *amount);

#endif
