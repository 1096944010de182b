/* A workload's selector must select the pods that it makes. */
#include "kube/selector.h"
#include "lint/schema/fields.h"

static void report_label(Lint *lint, const Pair *wanted, const Node *labels)
{
    const Node *label = node_find(labels, node_text(&wanted->key));
    Str key = node_text(&wanted->key), value = node_text(&wanted->value);
    if (!label) {
        Diag *d = as_absence(lint_report(
            lint, wanted->key.span,
            "the selector asks for the label `%.*s`, which the pod template lacks", STR_ARG(key)));
        diag_help(d, "add `%.*s: %.*s` to `template.metadata.labels`", STR_ARG(key),
                  STR_ARG(value));
        return;
    }
    Diag *d = with_help(
        lint_report(lint, label->span,
                    "the pod template's label `%.*s` is `%.*s`, but the selector asks for `%.*s`",
                    STR_ARG(key), STR_ARG(node_text(label)), STR_ARG(value)),
        "give the label the same value in both places");
    diag_label(d, wanted->value.span, "the selector");
}

static void visit(Lint *lint, const Pod *pod)
{
    const Object *object = pod->owner;
    const Node *selector = node_at(object->root, "spec.selector");
    const Node *labels = node_get(pod->metadata, "labels");
    bool is_plain = object_is(object, "", "ReplicationController");
    if (is_plain && !object->partial && !node_count(selector) && !node_count(labels)) {
        Diag *d = as_absence(
            lint_report(lint, field_key_span(object->root, "spec.template"),
                        "this ReplicationController has no selector, nor labels to make one of"));
        diag_help(d, "give the pod template `metadata.labels`");
    }
    if (object->partial || !node_is_map(selector) || !(is_plain || str_is(object->group, "apps")))
        return;

    const Node *wanted = is_plain ? selector : node_get(selector, "matchLabels");
    const Node *expressions = node_get(selector, "matchExpressions");
    const Pair *mismatch = selector_first_mismatch(wanted, labels);
    if (mismatch) {
        report_label(lint, mismatch, labels);
        return;
    }
    NODE_EACH_ITEM (expression, expressions)
        if (STR_IN(node_text_at(expression, "operator"), "In", "NotIn", "Exists", "DoesNotExist") &&
            !selector_expression_matches(expression, labels))
            with_help(
                lint_report(
                    lint, field_span(expression),
                    "the pod template's labels do not satisfy this expression of the selector"),
                "change the expression, or the labels of the pod template");

    /* With other keys in it, the walk has said what is wrong. */
    size_t known = (size_t)(wanted != NULL) + (expressions != NULL);
    if (!is_plain && !node_count(wanted) && !node_count(expressions) && selector->len == known)
        as_absence(
            with_help(lint_report(lint, field_key_span(object->root, "spec.selector"),
                                  "the selector of a %.*s cannot be empty", STR_ARG(object->kind)),
                      "add `matchLabels` with labels that the pod template has"));
}

const Check check_selector_mismatch = {
    .id = "selector-mismatch",
    .severity = SEVERITY_ERROR,
    .summary = "a workload's selector does not match its own pod template",
    .why = "The API server refuses a Deployment, DaemonSet, StatefulSet or ReplicaSet that would "
           "not own the pods that it makes.",
    .bad = "selector:\n  matchLabels: {app: web}\ntemplate:\n  metadata:\n    labels: {app: api}",
    .good = "selector:\n  matchLabels: {app: web}\ntemplate:\n  metadata:\n    labels: {app: web}",
    .on_pod = visit,
};
