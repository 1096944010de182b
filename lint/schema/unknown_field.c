/* The schema walk finds keys that no version has; this adds those that only the target lacks. */
#include "kube/apis.h"
#include "lint/schema/outside.h"
#include "lint/schema/target.h"
#include "lint/schema/walk.h"

static void report_dated(Lint *lint, const Pair *pair, SchemaField field)
{
    int target = lint->release->kube_minor;
    Diag *d = lint_report(lint, pair->key.span, "Kubernetes 1.%d has no field `%.*s` here", target,
                          STR_ARG(field.name));
    if (field.until <= target)
        diag_help(d, "it was removed, and is gone from 1.%d at the latest", field.until);
    else
        diag_help(d, "it came with a later version: remove it, or make it depend on the version");
    if (target < field.since)
        target_excuse_newer(lint, d);
}

/* `cluster` is the same place in the cluster's own schema, which knows better than the dates. */
static void find_dated(Lint *lint, const Node *node, Schema schema, Schema cluster)
{
    if (schema_type(schema) == SCHEMA_LIST)
        NODE_EACH_ITEM (item, node)
            find_dated(lint, item, schema_element(schema), schema_element(cluster));
    if (schema_type(schema) != SCHEMA_STRUCT)
        return;

    int target = lint->release->kube_minor;
    NODE_EACH_PAIR (pair, node) {
        SchemaField field, served = {0};
        if (!schema_field(schema, node_text(&pair->key), &field))
            continue;
        bool exists = schema_field_count(cluster) ? schema_field(cluster, field.name, &served)
                                                  : field.since <= target && target < field.until;
        if (!exists)
            report_dated(lint, pair, field);
        else if (node_count(&pair->value))
            find_dated(lint, &pair->value, field.schema, served.schema);
    }
}

/* Only for the given values: a chart may offer a setting that only other versions have. */
static void check_dates(Lint *lint, const Object *object)
{
    KubeApi api;
    if (!object->live && object_api(object, &api) && api.removed > lint->release->kube_minor &&
        !object_is(object, "apiextensions.k8s.io", "CustomResourceDefinition"))
        find_dated(lint, object->root, api.schema, walk_cluster_schema(lint, object));
}

static void visit_given(Lint *lint, const Object *object)
{
    check_dates(lint, object);
    outside_count_uncovered(lint, object);
}

const Check check_unknown_field = {
    .id = "unknown-field",
    .severity = SEVERITY_ERROR,
    .finds = FINDS_UNKNOWN_KEY,
    .summary = "a key is no field of its object",
    .why = "kubectl refuses an object with a field that its schema lacks; a client that does not "
           "validate drops the setting in silence. Names are case-sensitive. For a target newer "
           "than preflight's tables it is a warning, unless the facts hold the cluster's schemas.",
    .bad = "imagePullpolicy: Always",
    .good = "imagePullPolicy: Always",
    .on_schema = walk_object,
    .on_given_object = visit_given,
};
