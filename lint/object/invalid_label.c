/* The schema walk checks the text of labels and annotations. Here are their size, and the
 * expressions that select by them. */
#include "lint/schema/fields.h"

enum { ANNOTATIONS_MOST = 256 * 1024 };

void label_check_expressions(Lint *lint, const Node *expressions)
{
    NODE_EACH_ITEM (expression, expressions) {
        const Node *values = node_get(expression, "values");
        Str verb = node_text_at(expression, "operator");
        size_t count = node_count(values);
        const char *wanted = NULL;
        if (STR_IN(verb, "In", "NotIn") && count == 0 && !node_is_scalar(values))
            wanted = "at least one value";
        else if (STR_IN(verb, "Exists", "DoesNotExist") && count > 0)
            wanted = "no values";
        else if (STR_IN(verb, "Gt", "Lt") && count != 1)
            wanted = "exactly one value";
        if (wanted)
            as_absence(with_help(
                lint_report_as(lint, &check_invalid_label,
                               field_key_span(expression, values ? "values" : "operator"),
                               "the operator `%.*s` takes %s", STR_ARG(verb), wanted),
                "use `In` or `NotIn` with `values`, and `Exists` or `DoesNotExist` without"));
    }
}

static void visit(Lint *lint, const Object *object)
{
    const Node *annotations = node_at(object->root, "metadata.annotations");
    size_t size = 0;
    NODE_EACH_PAIR (pair, annotations)
        size += pair->key.len + node_text(&pair->value).len;
    if (size > ANNOTATIONS_MOST)
        with_help(lint_report(lint, field_key_span(object->root, "metadata.annotations"),
                              "the annotations take %zu bytes, and the limit is %d", size,
                              ANNOTATIONS_MOST),
                  "move the long ones to a ConfigMap");
}

const Check check_invalid_label = {
    .id = "invalid-label",
    .severity = SEVERITY_ERROR,
    .summary = "a label, an annotation or a selector is malformed",
    .why = "The API server refuses the object. A label value has at most 63 letters, digits, "
           "`-`, `_` and `.`, and starts and ends with a letter or a digit. A key is the same, "
           "after an optional domain and `/`.",
    .bad = "labels:\n  version: 1.2.0+build5",
    .good = "labels:\n  version: 1.2.0_build5",
    .on_object = visit,
};
