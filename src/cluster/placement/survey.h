/* A release's workloads joined with the packs and the facts: what each is, and where it runs. */
#ifndef PREFLIGHT_CLUSTER_PLACEMENT_SURVEY_H
#define PREFLIGHT_CLUSTER_PLACEMENT_SURVEY_H

#include "cluster/packs/platform.h"
#include "cluster/packs/recognise.h"
#include "cluster/placement/placement.h"

typedef struct {
    const Object *object;
    const Pod *pod;
    Str namespace; /* empty when unknown */
    Parts parts;
    const Constraints *constraints;
    NodeFit fit;       /* with the labels that nodes have now; empty when nodes are unknown */
    bool installed;    /* it already runs in the cluster */
    bool dormant;      /* see object_is_dormant */
    bool windows;      /* Linux paths say nothing about it */
    uint8_t *outlooks; /* supply.c's memo, by node */
} Workload;

typedef VEC(Workload *) Workloads;

typedef struct {
    Arena *arena;
    const Packs *packs;
    const Facts *facts;
    const Objects *objects;
    Str namespace; /* for objects that name none */
    Workloads workloads;
    Components arriving; /* each that the release newly installs, once */
    /* Made on first use. */
    const Platforms *platforms;
    Map by_name, labels;
    const Distributions *distributions;
    Distributions *node_distributions; /* by node */
    struct Access *access;             /* rbac.c */
    struct Suppliers *suppliers;       /* offers.c */
    Map running;                       /* supply.c */
} Survey;

Survey *survey_new(Arena *a, const Packs *packs, const Facts *facts, const Objects *objects,
                   Str namespace);
/* For an object that holds a pod. It is not added to the survey, and its `fit` is left empty. */
Workload *survey_describe(Survey *survey, const Object *object);

const Objects *objects_filed_under(const Map *index, Str key);

/* The RuntimeClass that the pod names, from the release or the facts; else NULL. */
const Object *survey_runtime_class(Survey *survey, const Pod *pod);

/* It is installed, and its status shows a ready pod. */
bool workload_is_ready(const Workload *workload);

/* As packs_label. */
const KnownLabel *survey_label(Survey *survey, Str key);
const Platforms *survey_platforms(Survey *survey);
/* As platform_of_cluster. */
const Distributions *survey_distributions(Survey *survey);
/* Those that one of the facts' `nodes` is, the most specific first. */
const Distributions *survey_node_distributions(Survey *survey, const ClusterNode *node);
/* An object of the release. An empty namespace, here or there, matches any. */
const Object *survey_find(Survey *survey, Str kind, Str namespace, Str name);

#endif
