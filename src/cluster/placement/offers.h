/* Which workloads, of the release or the cluster, could set a node label, by their settings. */
#ifndef PREFLIGHT_CLUSTER_PLACEMENT_OFFERS_H
#define PREFLIGHT_CLUSTER_PLACEMENT_OFFERS_H

#include "cluster/placement/survey.h"

typedef struct {
    Workload *producer; /* NULL for a list of labels whose reader is not in the release */
    Str title;
    const LabelOffer *terms;
    const Hardware *hardware; /* that the node must have; may be NULL */
    const Component *through; /* may be NULL */
    Requirements given;       /* the node must meet one, if there are any */
    PciDevice pci;            /* the fields that the key names; the others are empty */
    bool uncertain;           /* it depends on more than facts show */
    bool already_ran;         /* it is installed, so the label would be there by now */
    Str settings_fault;       /* why its settings rule this label out; empty if they do not */
    Span settings;
} Offer;

typedef VEC(Offer) Offers;

/* Remembered for each requirement. */
const Offers *offers_for(Survey *survey, const Requirement *requirement);

/* The DaemonSets and Deployments among the facts. Their `fit` is left empty. */
const Workloads *survey_installed(Survey *survey);
/* NULL unless one of its containers is that component. */
const Part *workload_part(const Workload *workload, const Component *component);

#endif
