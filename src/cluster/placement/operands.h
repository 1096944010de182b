/* The workloads that operators will make from a release's objects, as the packs describe them. */
#ifndef PREFLIGHT_CLUSTER_PLACEMENT_OPERANDS_H
#define PREFLIGHT_CLUSTER_PLACEMENT_OPERANDS_H

#include "cluster/placement/survey.h"

/* A setting as the operator will read it. */
typedef struct {
    const Node *value; /* NULL when it is not set */
    Span at;           /* the value, or else the nearest key under which it would go */
    Str name;          /* its path, or its variable */
    bool unknown;      /* it may be set somewhere that the release does not show */
} SettingValue;

typedef struct {
    const OperandPath *rule;
    SettingValue setting;
    Str path;
} PlannedPath;

typedef struct {
    const KnownOperator *maker;
    const KnownOperand *operand;
    const Object *source;
    /* If only the cluster has the source: the operator's container, where findings then go. */
    const Container *stand_in;
    const Hardware *hardware; /* NULL if it is for any node */
    Workload *workload;       /* made up; its spans lie in the settings that it comes from */
    bool placement_unknown;
    SettingValue tolerations, spread, node_names;
    int64_t nodes_needed; /* 0 unless each pod needs a node to itself */
    VEC(PlannedPath) paths;
} PlannedOperand;

typedef VEC(PlannedOperand) PlannedOperands;
typedef VEC(const KnownOperator *) Operators;

Operators operators_known(Arena *a, const Packs *packs);
/* The container of a workload that is this operator, or NULL. */
const Container *operator_container(const KnownOperator *maker, const Workload *workload);
/* The objects that it is made from: the release's and, if the release brings the operator, the
 * cluster's. `maker` is NULL if it does not. */
Objects operand_sources(Survey *survey, const KnownOperand *operand, const Container *maker);

PlannedOperands operands_plan(Survey *survey);

/* Those of `nodes` that it is meant for. With `hardware`, those that are known to have it. */
ClusterNodes operand_nodes(Arena *a, const PlannedOperand *planned, const ClusterNodes *nodes);
/* The nodes that it may run on. `*certain` says that it will. */
ClusterNodes operand_hosts(Survey *survey, const PlannedOperand *planned, bool *certain);

#endif
