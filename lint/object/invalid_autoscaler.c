/* A HorizontalPodAutoscaler's bounds, and metrics that lack what their type calls for. */
#include "lint/schema/fields.h"

static void check_target(Lint *lint, const Node *source, Str type)
{
    const Node *target = node_get(source, "target");
    bool utilization = field_is_set(node_get(target, "averageUtilization"));
    bool average = field_is_set(node_get(target, "averageValue"));
    bool total = field_is_set(node_get(target, "value"));
    if (!node_is_map(target))
        return;
    if (str_is(type, "Pods"))
        field_require(lint, target, "averageValue", "for a metric of type `Pods`");
    else if (STR_IN(type, "Resource", "ContainerResource") && utilization == average)
        as_absence(with_help(
            lint_report(lint, field_key_span(source, "target"),
                        "the target needs exactly one of `averageUtilization` and `averageValue`"),
            "keep one of the two, the one that `type` names"));
    else if (str_is(type, "External") ? total == average
                                      : str_is(type, "Object") && !total && !average)
        as_absence(with_help(lint_report(lint, field_key_span(source, "target"),
                                         "the target needs one of `value` and `averageValue`"),
                             "set the one that `type` names"));
}

static void check_metric(Lint *lint, const Object *object, const Node *metric)
{
    static const struct {
        char type[20], field[20];
    } sources[] = {{"Resource", "resource"},
                   {"ContainerResource", "containerResource"},
                   {"Pods", "pods"},
                   {"Object", "object"},
                   {"External", "external"}};
    Str type = node_text_at(metric, "type");
    for (size_t i = 0; i < COUNT(sources); i++)
        if (str_is(type, sources[i].type) &&
            field_require(lint, metric, sources[i].field, "for a metric of this type") &&
            str_is(object->version, "v2"))
            check_target(lint, node_get(metric, sources[i].field), type);
}

/* An older server accepts it, and then its controller cannot find the workload. */
static void check_target_group(Lint *lint, const Node *target)
{
    Str group = node_text_at(target, "apiVersion");
    if (STR_IN(node_text_at(target, "kind"), "Deployment", "StatefulSet", "ReplicaSet") &&
        STR_IN(group, "", "v1"))
        as_absence(
            with_help(lint_report(lint, field_key_span(target, "apiVersion"),
                                  "the target of the autoscaler needs `apiVersion: apps/v1`"),
                      "add `apiVersion: apps/v1` to `scaleTargetRef`"));
}

static void visit(Lint *lint, const Object *object)
{
    if (!object_is(object, "autoscaling", "HorizontalPodAutoscaler") ||
        !object_is_new_and_whole(object))
        return;
    const Node *spec = node_get(object->root, "spec"), *metrics = node_get(spec, "metrics");
    int64_t least = field_int(spec, "minReplicas"), most = field_int(spec, "maxReplicas");
    if (most > 0 && most < least)
        diag_label(with_help(lint_report(lint, node_get(spec, "maxReplicas")->span,
                                         "`maxReplicas` (%lld) is less than `minReplicas` (%lld)",
                                         (long long)most, (long long)least),
                             "raise `maxReplicas`, or lower `minReplicas`"),
                   node_get(spec, "minReplicas")->span, "the minimum is set here");
    check_target_group(lint, node_get(spec, "scaleTargetRef"));
    NODE_EACH_ITEM (metric, metrics)
        check_metric(lint, object, metric);
}

const Check check_invalid_autoscaler = {
    .id = "invalid-autoscaler",
    .severity = SEVERITY_ERROR,
    .summary = "a HorizontalPodAutoscaler's bounds or metrics do not fit together",
    .why = "The API server refuses a maximum below the minimum, a metric without the block that "
           "its type names, and a target without an amount.",
    .bad = "minReplicas: 3\nmaxReplicas: 2",
    .good = "minReplicas: 2\nmaxReplicas: 3",
    .on_object = visit,
};
