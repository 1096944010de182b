/* Label selectors, matched against a map of labels. A null label value counts as "". */
#ifndef PREFLIGHT_KUBE_SELECTOR_H
#define PREFLIGHT_KUBE_SELECTOR_H

#include "syntax/yaml/node.h"

/* Past this, matching unwinds through guard_fail. */
enum { SELECTOR_COMPARISON_LIMIT = 10000000 };

/* The first entry of `wanted` (a Service's selector, a matchLabels) that `labels` lacks or gives
 * another value; NULL when all match. */
const Pair *selector_first_mismatch(const Node *wanted, const Node *labels);
/* One item of matchExpressions: In, NotIn, Exists or DoesNotExist. Any other operator fails. */
bool selector_expression_matches(const Node *expression, const Node *labels);
/* A LabelSelector: matchLabels and matchExpressions. An empty one matches everything. */
bool selector_matches(const Node *selector, const Node *labels);

#endif
