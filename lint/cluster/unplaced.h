/* Explains why a workload fits no node, for the two rules that report it. */
#ifndef PREFLIGHT_LINT_CLUSTER_UNPLACED_H
#define PREFLIGHT_LINT_CLUSTER_UNPLACED_H

#include "cluster/placement/supply.h"
#include "lint/cluster/survey.h"

/* The selector entry, affinity key, nodeName, request or tolerations to edit. */
Span unplaced_span(Arena *a, const Workload *workload);

/* Whether a taint is all that keeps it off some node. */
bool unplaced_only_by_taint(const Workload *workload);

/* Adds what excludes each group of nodes, why labels are absent and what to do. Lowers the
 * severity where nodes may yet come or change. `supply` is that of supply_anywhere. */
void unplaced_explain(Lint *lint, Diag *d, const Workload *workload, const Supply *supply);

/* Notes on where the labels come from, and on producers that will not set them. */
void unplaced_explain_labels(Lint *lint, Diag *d, const RequirementList *missing,
                             const Supply *supply);

/* "kubectl label node NODE a=b c=d", for the unmet labels that a person may set; or empty. */
Str unplaced_label_command(Lint *lint, const Unmet *unmet, const ClusterNode *node);

/* Reports, as `outcome`, constraints that no node at all can meet. True if it did. */
bool unplaced_report_contradiction(Lint *lint, const Workload *workload, const char *outcome);

#endif
