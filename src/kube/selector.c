/* Matches label selectors as k8s.io/apimachinery defines them. */
#include "kube/selector.h"

#include "base/core/guard.h"

static void check_budget(size_t lookups, const Node *labels)
{
    if (lookups * node_count(labels) > SELECTOR_COMPARISON_LIMIT)
        guard_fail("matching a selector takes more than %d comparisons", SELECTOR_COMPARISON_LIMIT);
}

const Pair *selector_first_mismatch(const Node *wanted, const Node *labels)
{
    check_budget(node_count(wanted), labels);
    NODE_EACH_PAIR (pair, wanted) {
        const Node *label = node_find(labels, node_text(&pair->key));
        if (!label || !str_eq(node_text(label), node_text(&pair->value)))
            return pair;
    }
    return NULL;
}

static bool is_among(const Node *label, const Node *values)
{
    NODE_EACH_ITEM (value, values)
        if (label && str_eq(node_text(label), node_text(value)))
            return true;
    return false;
}

bool selector_expression_matches(const Node *expression, const Node *labels)
{
    const Node *label = node_find(labels, node_text_at(expression, "key"));
    Str verb = node_text_at(expression, "operator");
    if (str_is(verb, "In"))
        return is_among(label, node_get(expression, "values"));
    if (str_is(verb, "NotIn"))
        return !is_among(label, node_get(expression, "values"));
    return str_is(verb, label ? "Exists" : "DoesNotExist");
}

bool selector_matches(const Node *selector, const Node *labels)
{
    const Node *expressions = node_get(selector, "matchExpressions");
    check_budget(node_count(expressions), labels);
    NODE_EACH_ITEM (expression, expressions)
        if (!selector_expression_matches(expression, labels))
            return false;
    return !selector_first_mismatch(node_get(selector, "matchLabels"), labels);
}
