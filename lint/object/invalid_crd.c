/* A CRD's versions and group, and the rule that its schema gives every field a type, and a
 * default that fits. */
#include "lint/schema/rules.h"
#include "lint/schema/walk.h"

static bool is_protected_group(Str group)
{
    return STR_IN(group, "k8s.io", "kubernetes.io") || str_ends(group, S(".k8s.io")) ||
           str_ends(group, S(".kubernetes.io"));
}

static void check_group(Lint *lint, const Object *crd)
{
    const Node *group = node_at(crd->root, "spec.group");
    const Node *annotations = node_at(crd->root, "metadata.annotations");
    if (node_text(group).len && str_find_char(node_text(group), '.') == STR_NONE)
        with_help(
            lint_report(lint, group->span, "a CRD's group must be a domain with at least one dot"),
            "use a group such as `widgets.example.com`, in `metadata.name` too");
    if (is_protected_group(node_text(group)) &&
        !node_get(annotations, "api-approved.kubernetes.io"))
        with_help(
            lint_report(lint, group->span,
                        "a CRD in this group needs the annotation `api-approved.kubernetes.io`"),
            "add it with the URL of the approval, or use a group outside k8s.io and kubernetes.io");
}

/* `{type: string, enum: [fast, slow], default: quick}`. The server does not look for repeated
 * items here. */
static void check_default(Lint *lint, const Pair *named)
{
    const Node *value = node_get(&named->value, "default");
    if (node_is_null(value))
        return;
    Lint quiet = *lint;
    quiet.diags = &(Diags){.arena = lint->arena};
    walk_accepts(&quiet, schema_from_json(&named->value, NULL), value);
    VEC_EACH (d, &quiet.diags->list) {
        const Check *check = check_of((*d)->rule);
        bool is_refused = check == &check_wrong_type || check == &check_invalid_enum ||
                          check == &check_invalid_value;
        if (!is_refused || (*d)->severity != SEVERITY_ERROR)
            continue;
        with_help(lint_report(lint, (*d)->at, "the default of `%.*s` does not fit its own schema",
                              STR_ARG(node_text(&named->key))),
                  "change the default, or the type, choices or limits beside it");
        return;
    }
}

static void check_structural(Lint *lint, const Pair *named)
{
    const Node *schema = &named->value;
    Str type = node_text(node_get(schema, "type")), name = node_text(&named->key);
    if (!node_is_map(schema) &&
        (!node_is_null(schema) || STR_IN(name, "additionalProperties", "openAPIV3Schema")))
        return;
    if (!type.len && !node_is_true(node_get(schema, "x-kubernetes-int-or-string")) &&
        !node_is_true(node_get(schema, "x-kubernetes-preserve-unknown-fields")))
        as_absence(with_help(
            lint_report(lint, named->key.span, "the schema of `%.*s` has no `type`", STR_ARG(name)),
            "add `type`, or `x-kubernetes-preserve-unknown-fields: true`"));
    if (str_is(type, "array") && !node_get(schema, "items"))
        with_help(lint_report(lint, named->key.span,
                              "the schema of the array `%.*s` has no `items`", STR_ARG(name)),
                  "add `items` with the schema of one item");
    check_default(lint, named);

    NODE_EACH_PAIR (pair, schema) {
        Str word = node_text(&pair->key);
        if (str_is(word, "items") || str_is(word, "additionalProperties"))
            check_structural(lint, pair);
        else if (str_is(word, "properties"))
            NODE_EACH_PAIR (property, &pair->value)
                check_structural(lint, property);
    }
}

static void visit(Lint *lint, const Object *crd)
{
    if (!str_is(crd->kind, "CustomResourceDefinition") ||
        !str_is(crd->api_version, "apiextensions.k8s.io/v1") || !object_is_new_and_whole(crd))
        return;
    check_group(lint, crd);
    const Node *versions = node_at(crd->root, "spec.versions");
    size_t stored = 0;
    NODE_EACH_ITEM (version, versions) {
        const Pair *schema = node_pair_at_path(version, "schema.openAPIV3Schema");
        stored += node_is_true(node_get(version, "storage"));
        if (schema)
            check_structural(lint, schema);
    }
    if (node_item(versions, 0) && stored != 1)
        with_help(lint_report(lint, field_key_span(crd->root, "spec.versions"),
                              "exactly one version must have `storage: true`, and %zu do", stored),
                  "set `storage: true` on one version, and `false` on the others");
}

const Check check_invalid_crd = {
    .id = "invalid-crd",
    .severity = SEVERITY_ERROR,
    .summary = "a CustomResourceDefinition is malformed",
    .why = "The API server refuses a CRD that does not store exactly one version, whose group is "
           "no domain or is reserved for Kubernetes, or whose schema leaves a field without a "
           "type, or with a default that it does not allow.",
    .bad = "properties:\n  size: {description: how many}",
    .good = "properties:\n  size: {description: how many, type: integer}",
    .on_object = visit,
};
