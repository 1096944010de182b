/* The schema walk (walk.h) reports most of this rule. It cannot start without these two fields. */
#include "lint/schema/fields.h"

static void report(Lint *lint, const Object *object, const char *field)
{
    const Node *value = node_get(object->root, field);
    Diag *d = lint_report(lint, value ? value->span : field_span(object->root),
                          "the document has no `%s`", field);
    NODE_EACH_PAIR (pair, object->root) {
        Str key = node_text(&pair->key);
        if (!value && str_eq_nocase(key, str_from(field)))
            diag_help(d, "`%.*s` must be spelled `%s`", STR_ARG(key), field);
    }
    /* Text of the template's own that is left over when the `if` around its object is off. */
    Origin origin;
    if (!value && span_trace(d->at, lint->arena, &origin) && origin.literal)
        d->blame = BLAME_TEMPLATE;
    if (!d->help.len && !value && lint->release->is_chart)
        diag_help(d, "look for a `{{-` or `-}}` that joins it to a comment or to `---`, and for "
                     "text outside the `if` that guards the object");
}

static void visit(Lint *lint, const Object *object)
{
    if (object->partial || node_count(object->root) == 0)
        return;
    /* The items of a typed list inherit both. */
    if (!object->api_version.len)
        report(lint, object, "apiVersion");
    else if (!object->kind.len)
        report(lint, object, "kind");
}

const Check check_missing_field = {
    .id = "missing-field",
    .severity = SEVERITY_ERROR,
    .finds = FINDS_MISSING_FIELD,
    .summary = "a required field is absent or empty",
    .why = "The API server refuses the object. For built-in kinds an empty string or list counts "
           "as absent. A Kustomize base is judged as it is built.",
    .bad = "containers:\n  - name: app",
    .good = "containers:\n  - name: app\n    image: app:1.0",
    .on_object = visit,
};
