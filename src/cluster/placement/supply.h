/* Labels that nodes lack now, and that the release may yet give them. A producer counts only if
 * it is configured to write that label, can run on that node, and gets what it builds on. */
#ifndef PREFLIGHT_CLUSTER_PLACEMENT_SUPPLY_H
#define PREFLIGHT_CLUSTER_PLACEMENT_SUPPLY_H

#include "cluster/placement/offers.h"

enum { SUPPLY_CHAIN_LIMIT = 5 }; /* labels that are set because of other labels */

typedef enum { OUTLOOK_NEVER, OUTLOOK_MAYBE, OUTLOOK_SURE } Outlook;

/* Why a producer does not set a label. A later one says more than an earlier one. */
typedef enum {
    HINDRANCE_NONE, /* it does, or there is no producer */
    HINDRANCE_ALREADY_RAN,
    HINDRANCE_LACKS_LABEL,
    HINDRANCE_NO_HARDWARE,
    HINDRANCE_LACKS_COMPONENT,
    HINDRANCE_CANNOT_RUN,
    HINDRANCE_SETTINGS,
} Hindrance;

typedef struct {
    Outlook outlook;
    Hindrance hindrance;
    const Requirement *requirement; /* the one that decided */
    const Offer *offer;             /* NULL when nothing produces it, or the node has it */
    const ClusterNode *node;
} Supply;

/* `node` is NULL when nodes are unknown; well-known labels are then taken to be there. */
Supply supply_label(Survey *survey, const Requirement *requirement, const ClusterNode *node);
/* The same for all that a workload demands of a node's labels. */
Supply supply_labels(Survey *survey, const Workload *workload, const ClusterNode *node);

/* The best that any known node offers a workload which fits none now. */
Supply supply_anywhere(Survey *survey, const Workload *workload);
/* The nodes that it fits now; failing that, those that it may fit once they are labelled. */
ClusterNodes supply_expected_nodes(Survey *survey, const Workload *workload);

/* A sentence on the hindrance; empty for none. `*at` is what to look at, if anything. */
Str supply_explain(Survey *survey, const Supply *supply, Span *at);

#endif
