/* Starts the schema walk, and finds the fields that exist, but not in the target's version. */
#include "kube/apis.h"
#include "lint/api/walk.h"

static void report_dated(Lint *lint, const Pair *pair, SchemaField field)
{
    int target = lint->release->kube_minor;
    Diag *d = lint_report(lint, pair->key.span, "Kubernetes 1.%d has no field `%.*s` here", target,
                          STR_ARG(field.name));
    if (field.until <= target)
        diag_help(d, "it was removed, and is gone from 1.%d at the latest", field.until);
    else
        diag_help(d, "it came with a later version: remove it, or make it depend on the version");
}

/* From here on, it pays to learn which parts of the schemas need no look. */
enum { MANY_OBJECTS = 200 };

typedef enum { DATES_UNASKED, DATES_NONE, DATES_SOME } Dates;

/* Whether the target lacks any field at or below a built-in schema. `known` is by shape. */
static bool has_dated_field(Lint *lint, uint8_t *known, Schema schema)
{
    if (schema_type(schema) == SCHEMA_LIST)
        return has_dated_field(lint, known, schema_element(schema));
    if (schema_type(schema) != SCHEMA_STRUCT || known[schema.shape])
        return known[schema.shape] == DATES_SOME;
    int target = lint->release->kube_minor;
    bool dated = false;
    known[schema.shape] = DATES_SOME; /* the answer for a schema that holds itself */
    for (size_t i = 0; !dated && i < schema_field_count(schema); i++) {
        SchemaField field = schema_field_at(schema, i);
        dated = field.since > target || target >= field.until ||
                has_dated_field(lint, known, field.schema);
    }
    known[schema.shape] = dated ? DATES_SOME : DATES_NONE;
    return dated;
}

/* `cluster` is the same place in the cluster's own schema, which knows better than the dates. */
static void find_dated(Lint *lint, uint8_t *known, const Node *node, Schema schema, Schema cluster)
{
    if (!schema_is_known(schema) ||
        (known && !schema_is_known(cluster) && !has_dated_field(lint, known, schema)))
        return;
    if (schema_type(schema) == SCHEMA_LIST)
        NODE_EACH_ITEM (item, node)
            find_dated(lint, known, item, schema_element(schema), schema_element(cluster));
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
            find_dated(lint, known, &pair->value, field.schema, served.schema);
    }
}

/* Only for the given values: a chart may offer a setting that only other versions have. */
static void visit_release(Lint *lint, const Release *release)
{
    uint8_t *known = release->objects.len > MANY_OBJECTS
                         ? NEW_ARRAY(lint->arena, uint8_t, UINT16_MAX + 1)
                         : NULL;
    for (size_t i = 0; i < release->objects.len; i++) {
        const Object *object = release->objects.items[i];
        KubeApi api;
        if (object->live || !kube_api_find(object->api_version, object->kind, &api) ||
            api.removed <= release->kube_minor ||
            object_is(object, "apiextensions.k8s.io", "CustomResourceDefinition"))
            continue;
        lint_focus(lint, object);
        find_dated(lint, known, object->root, api.schema, walk_cluster_schema(lint, object));
    }
}

const Check check_unknown_field = {
    .id = "unknown-field",
    .severity = SEVERITY_ERROR,
    .summary = "a key is no field of its object",
    .why = "kubectl refuses an object with a field that its schema lacks; a client that does not "
           "validate drops the setting in silence. Names are case-sensitive. For a target newer "
           "than preflight's tables it is a warning, unless the facts hold the cluster's schemas.",
    .bad = "imagePullpolicy: Always",
    .good = "imagePullPolicy: Always",
    .on_object = walk_object,
    .on_environment = visit_release,
};
