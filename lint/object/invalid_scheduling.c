/* Tolerations, node affinity and spread constraints that the API server refuses. */
#include "lint/schema/fields.h"

enum { FIRST_TO_CHECK_NODE_VALUES = 33 };

static void check_toleration(Lint *lint, const Node *toleration)
{
    Str verb = field_text_or(toleration, "operator", "Equal");
    if (str_is(verb, "Exists")) {
        field_forbid(lint, toleration, "value", "with `operator: Exists`");
    } else if (str_is(verb, "Equal")) {
        if (!field_is_set(node_get(toleration, "key")))
            as_absence(with_help(lint_report(lint, field_span(toleration),
                                             "a toleration without a key needs `operator: Exists`"),
                                 "set `operator: Exists`, or give it a `key`"));
        field_check_format(lint, node_get(toleration, "value"), FORMAT_LABEL_VALUE,
                           "as the value of a toleration");
    }
    if (STR_IN(node_text_at(toleration, "effect"), "", "NoSchedule", "PreferNoSchedule"))
        field_forbid(lint, toleration, "tolerationSeconds", "unless `effect` is `NoExecute`");
}

static void check_fields(Lint *lint, const Node *term)
{
    const Node *fields = node_get(term, "matchFields");
    NODE_EACH_ITEM (field, fields) {
        if (!str_is(node_text_at(field, "key"), "metadata.name") ||
            !STR_IN(node_text_at(field, "operator"), "In", "NotIn") ||
            node_count(node_get(field, "values")) != 1)
            with_help(
                lint_report(
                    lint, field_span(field),
                    "`matchFields` takes only `metadata.name`, `In` or `NotIn`, and one value"),
                "use `matchExpressions` for anything else");
    }
}

/* An older server accepts such a term, and then it matches no node. */
static void check_values(Lint *lint, const Node *term)
{
    const Node *expressions = node_get(term, "matchExpressions");
    if (lint->release->kube_minor < FIRST_TO_CHECK_NODE_VALUES)
        return;
    NODE_EACH_ITEM (expression, expressions) {
        const Node *values = node_get(expression, "values");
        NODE_EACH_ITEM (value, values)
            field_check_format(lint, value, FORMAT_LABEL_VALUE, "as the value of a node's label");
    }
}

static void check_spread(Lint *lint, const Node *constraints)
{
    Names seen = {0};
    NODE_EACH_ITEM (constraint, constraints) {
        Str key = node_text_at(constraint, "topologyKey");
        Str action = node_text_at(constraint, "whenUnsatisfiable");
        if (str_is(action, "ScheduleAnyway"))
            field_forbid(lint, constraint, "minDomains", "with `ScheduleAnyway`");
        if (!key.len || !action.len)
            continue;
        const Node *earlier =
            names_add(lint->arena, &seen, str_concat(lint->arena, action, key), constraint);
        if (earlier)
            diag_label(
                with_help(lint_report(lint, node_get(constraint, "topologyKey")->span,
                                      "two spread constraints have the key `%.*s` and `%.*s`",
                                      STR_ARG(key), STR_ARG(action)),
                          "remove one, or give it another `topologyKey`"),
                field_span(earlier), "the first");
    }
}

static void visit(Lint *lint, const Pod *pod)
{
    if (!object_is_new_and_whole(pod->owner))
        return;
    const Node *tolerations = node_get(pod->spec, "tolerations");
    NODE_EACH_ITEM (toleration, tolerations)
        if (node_is_map(toleration) || node_is_null(toleration))
            check_toleration(lint, toleration);

    const Node *affinity = node_at(pod->spec, "affinity.nodeAffinity");
    const Node *required =
        node_at(affinity, "requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms");
    const Node *preferred = node_get(affinity, "preferredDuringSchedulingIgnoredDuringExecution");
    NODE_EACH_ITEM (term, required) {
        check_fields(lint, term);
        check_values(lint, term);
    }
    NODE_EACH_ITEM (term, preferred)
        check_fields(lint, node_get(term, "preference"));
    check_spread(lint, node_get(pod->spec, "topologySpreadConstraints"));
}

const Check check_invalid_scheduling = {
    .id = "invalid-scheduling",
    .severity = SEVERITY_ERROR,
    .summary = "a toleration, an affinity term or a spread constraint is malformed",
    .why = "The API server refuses a toleration with `Exists` and a value, one with no key that "
           "is not `Exists`, `tolerationSeconds` without `NoExecute`, and two spread constraints "
           "for the same key and action.",
    .bad = "tolerations:\n  - {key: gpu, operator: Exists, value: \"true\"}",
    .good = "tolerations:\n  - {key: gpu, operator: Exists}",
    .on_pod = visit,
};
