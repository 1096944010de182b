/* What the server takes in a create or a patch, and refuses in an apply. */
#include "kube/crd.h"
#include "lint/install/existing.h"
#include "lint/install/steps.h"
#include "lint/schema/fields.h"
#include "lint/schema/walk.h"

/* The lists that an apply merges by key, where nothing else forbids a repeat. */
typedef struct {
    const char *list;
    const char *key; /* NULL where the items are their own keys */
    const char *second_key, *second_default;
} MergedList;

static const MergedList of_metadata[] = {{"finalizers"}, {"ownerReferences", "uid"}, {0}};
static const MergedList of_pods[] = {{"imagePullSecrets", "name"}, {"hostAliases", "ip"}, {0}};
static const MergedList of_containers[] = {
    {"env", "name"}, {"ports", "containerPort", "protocol", "TCP"}, {0}};
static const MergedList of_accounts[] = {{"secrets", "name"}, {0}};

static bool is_asked_for(const Lint *lint)
{
    if (lint->release->is_chart && !lint->context->options->install.is_template_only)
        return install_is_server_side(lint);
    return str_is(lint->context->options->install.server_side, "true");
}

/* `otherwise` is what becomes of it without server-side apply. */
static Diag *grade(const Lint *lint, Diag *d, const char *otherwise)
{
    diag_note(d,
              "Helm 4 and `kubectl apply --server-side` stop here; with Helm 3 and plain "
              "`kubectl apply`, %s",
              otherwise);
    if (!is_asked_for(lint) || install_may_be_client_side(lint))
        d->severity = SEVERITY_WARNING;
    return d;
}

static Str key_of(Arena *a, const MergedList *rule, const Node *item)
{
    Str key = node_text(rule->key ? node_get(item, rule->key) : item);
    if (!rule->second_key)
        return key;
    Str second = field_text_or(item, rule->second_key, rule->second_default);
    return str_join(a, (Str[]){key, second}, 2, S("/"));
}

static Span place_of(const MergedList *rule, const Node *item)
{
    const Node *key = rule->key ? node_get(item, rule->key) : NULL;
    return node_is_scalar(key) ? key->span : field_span(item);
}

static void check_list(Lint *lint, const MergedList *rule, const Node *list)
{
    Names seen = {0};
    NODE_EACH_ITEM (item, list) {
        if (node_is_null(item) && rule->key) {
            Diag *d =
                lint_report(lint, item->span,
                            "an item of `%s` is null, which server-side apply refuses", rule->list);
            diag_help(grade(lint, d, "it counts as an empty one"), "remove the item");
            continue;
        }
        Str key = key_of(lint->arena, rule, item);
        const Node *earlier = names_add(lint->arena, &seen, key, item);
        if (!earlier)
            continue;
        Diag *d = lint_report(lint, place_of(rule, item),
                              "`%s` lists `%.*s` twice, which server-side apply refuses",
                              rule->list, STR_ARG(str_excerpt(lint->arena, key, 60)));
        diag_label(d, place_of(rule, earlier), "first listed here");
        diag_help(grade(lint, d, "both are stored"), "remove one of them");
    }
}

static void check_lists(Lint *lint, const MergedList *rules, const Node *holder)
{
    for (const MergedList *rule = rules; rule->list; rule++)
        check_list(lint, rule, node_get(holder, rule->list));
}

/* A create drops a null that the schema does not allow. An apply keeps it, unless it has a default.
 */
static bool refuses_null(Schema schema)
{
    bool has_type = node_get(schema.json, "type") ||
                    node_is_true(node_get(schema.json, "x-kubernetes-int-or-string"));
    return has_type && !node_is_true(node_get(schema.json, "nullable")) &&
           node_is_null(node_get(schema.json, "default"));
}

static void check_nulls(Lint *lint, const Node *node, Schema schema);

static void check_entry(Lint *lint, const Pair *pair, Schema parent)
{
    Str key = node_text(&pair->key);
    Schema schema = schema_child(parent, key);
    if (!node_is_null(&pair->value)) {
        check_nulls(lint, &pair->value, schema);
    } else if (refuses_null(schema)) {
        Diag *d =
            lint_report(lint, pair->key.span,
                        "`%.*s` is null, which server-side apply refuses in a custom resource",
                        STR_ARG(str_excerpt(lint->arena, key, 60)));
        diag_help(grade(lint, d, "the key is dropped"), "write the key only when it has a value");
    }
}

static void check_nulls(Lint *lint, const Node *node, Schema schema)
{
    if (!schema.json)
        return;
    NODE_EACH_ITEM (item, node)
        check_nulls(lint, item, schema_element(schema));
    NODE_EACH_PAIR (pair, node)
        check_entry(lint, pair, schema);
}

static void check_custom_resource(Lint *lint, const Object *object)
{
    Schema schema = crd_schema(walk_find_crd(lint, object), object->version);
    NODE_EACH_PAIR (pair, object->root)
        if (!STR_IN(node_text(&pair->key), "metadata", "status"))
            check_entry(lint, pair, schema);
}

/* What `kubectl get -o yaml` leaves in a manifest. */
static void check_exported(Lint *lint, const Object *object)
{
    const Node *metadata = node_get(object->root, "metadata");
    const Pair *uid = node_pair(metadata, S("uid")),
               *managers = node_pair(metadata, S("managedFields"));
    const Pair *stray = managers && node_is_list(&managers->value) ? managers : NULL;
    if (uid && node_text(&uid->value).len) {
        const Object *held = existing_find(lint, object);
        if (!held || !node_equal(&uid->value, node_at(held->root, "metadata.uid")))
            stray = uid;
    }
    if (!stray)
        return;
    Diag *d = lint_report(lint, stray->key.span,
                          "`%.*s` is the server's to set, and server-side apply refuses it",
                          STR_ARG(node_text(&stray->key)));
    diag_help(grade(lint, d, "a new object is created all the same"), "remove it");
}

static void visit(Lint *lint, const Object *object)
{
    KubeApi api;
    if (!object_is_new_and_whole(object))
        return;
    check_lists(lint, of_metadata, node_get(object->root, "metadata"));
    if (object_is(object, "", "ServiceAccount"))
        check_lists(lint, of_accounts, object->root);
    if (object->pod) {
        check_lists(lint, of_pods, object->pod->spec);
        VEC_EACH (container, &object->pod->containers)
            check_lists(lint, of_containers, container->node);
    }
    check_exported(lint, object);
    /* A null is how a template says "not set", so it is no news until it is refused. */
    if (!object_api(object, &api) && is_asked_for(lint))
        check_custom_resource(lint, object);
}

const Check check_server_side_apply = {
    .id = "server-side-apply",
    .severity = SEVERITY_ERROR,
    .summary = "server-side apply refuses what a create would take",
    .why = "Helm 4 applies objects on the server, as `kubectl apply --server-side` and Flux do. "
           "That refuses a repeated or null item in `env`, `ports`, `imagePullSecrets` and other "
           "lists that are merged by key, a null in a custom resource, and a `uid` or "
           "`managedFields`. It is an error with `--helm-version 4` or `--server-side true`. "
           "Otherwise it is a warning, and nulls are not reported.",
    .bad = "env:\n  - {name: MODE, value: a}\n  - {name: MODE, value: b}",
    .good = "env:\n  - {name: MODE, value: b}",
    .on_given_object = visit,
};
