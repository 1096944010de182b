/* Selectors that the packs' well-known labels show to be slips, whatever the cluster. */
#ifndef PREFLIGHT_LINT_CLUSTER_KNOWN_LABELS_H
#define PREFLIGHT_LINT_CLUSTER_KNOWN_LABELS_H

#include "lint/cluster/survey.h"

/* Reports, as `outcome`, a workload that needs a value which no kubelet gives its label, such as
 * `kubernetes.io/os: Linux`. True if it did. */
bool known_labels_report_impossible(Lint *lint, const Workload *workload, const char *outcome);

/* The same for a key that is nearly a well-known one, such as `kubernetes.io/archs`: a warning. */
bool known_labels_report_near_key(Lint *lint, const Workload *workload, const char *outcome);

#endif
