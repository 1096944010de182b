/* Fields that the API server does not let an update change. */
#include "cluster/facts/facts.h"
#include "helm/history/history.h"
#include "kube/apis.h"
#include "kube/crd.h"
#include "kube/difference.h"
#include "kube/quantity.h"
#include "lint/cluster/frozen.h"
#include "lint/install/existing.h"
#include "lint/schema/fields.h"

typedef enum {
    ALWAYS,
    IF_BOTH_SET, /* the server or a controller fills it in, and an update that is silent keeps it */
} When;

typedef struct {
    char kind[28], parent[12], field[24];
    When when;
} Immutable;

static const Immutable immutables[] = {
    {"CSIDriver", "spec", "attachRequired", ALWAYS},
    {"CSIDriver", "spec", "volumeLifecycleModes", ALWAYS},
    {"ClusterRoleBinding", "", "roleRef", IF_BOTH_SET},
    {"CustomResourceDefinition", "spec", "scope", IF_BOTH_SET},
    {"CustomResourceDefinition", "spec.names", "kind", IF_BOTH_SET},
    {"DaemonSet", "spec", "selector", IF_BOTH_SET},
    {"Deployment", "spec", "selector", IF_BOTH_SET},
    {"IngressClass", "spec", "controller", IF_BOTH_SET},
    {"Job", "spec", "backoffLimitPerIndex", ALWAYS},
    {"Job", "spec", "completionMode", ALWAYS},
    {"Job", "spec", "completions", IF_BOTH_SET},
    {"Job", "spec", "podFailurePolicy", ALWAYS},
    {"Job", "spec", "selector", IF_BOTH_SET},
    {"Job", "spec", "template", IF_BOTH_SET},
    {"PersistentVolume", "spec", "csi", IF_BOTH_SET},
    {"PersistentVolume", "spec", "hostPath", IF_BOTH_SET},
    {"PersistentVolume", "spec", "local", IF_BOTH_SET},
    {"PersistentVolume", "spec", "nfs", IF_BOTH_SET},
    {"PersistentVolume", "spec", "nodeAffinity", IF_BOTH_SET},
    {"PersistentVolume", "spec", "volumeMode", IF_BOTH_SET},
    {"PersistentVolumeClaim", "spec", "accessModes", IF_BOTH_SET},
    {"PersistentVolumeClaim", "spec", "selector", ALWAYS},
    {"PersistentVolumeClaim", "spec", "storageClassName", IF_BOTH_SET},
    {"PersistentVolumeClaim", "spec", "volumeMode", ALWAYS},
    {"PersistentVolumeClaim", "spec", "volumeName", IF_BOTH_SET},
    {"PriorityClass", "", "preemptionPolicy", ALWAYS},
    {"PriorityClass", "", "value", IF_BOTH_SET},
    {"ReplicaSet", "spec", "selector", IF_BOTH_SET},
    {"RoleBinding", "", "roleRef", IF_BOTH_SET},
    {"RuntimeClass", "", "handler", IF_BOTH_SET},
    {"Secret", "", "type", IF_BOTH_SET},
    {"Service", "spec", "clusterIP", IF_BOTH_SET},
    {"Service", "spec", "loadBalancerClass", IF_BOTH_SET},
    {"StatefulSet", "spec", "podManagementPolicy", ALWAYS},
    {"StatefulSet", "spec", "selector", IF_BOTH_SET},
    {"StatefulSet", "spec", "serviceName", ALWAYS},
    {"StatefulSet", "spec", "volumeClaimTemplates", ALWAYS},
    {"StorageClass", "", "parameters", ALWAYS},
    {"StorageClass", "", "provisioner", IF_BOTH_SET},
    {"StorageClass", "", "reclaimPolicy", ALWAYS},
    {"StorageClass", "", "volumeBindingMode", ALWAYS},
};

/* Facts may hold an object's name and no more. */
static bool has_content(const Object *existing)
{
    NODE_EACH_PAIR (pair, existing->root)
        if (!STR_IN(node_text(&pair->key), "apiVersion", "kind", "metadata"))
            return true;
    return false;
}

/* A suspended Job may still be told where to run, and an indexed one may be resized. */
static bool is_excepted(const Immutable *rule, const Object *existing)
{
    const Node *spec = node_get(existing->root, "spec");
    if (str_is(S("template"), rule->field))
        return node_is_true(node_get(spec, "suspend"));
    return str_is(S("completions"), rule->field) &&
           str_is(node_text_at(spec, "completionMode"), "Indexed");
}

static void advise(Diag *d, const Object *object)
{
    if (str_is(object->kind, "PersistentVolumeClaim") ||
        str_is(object->kind, "CustomResourceDefinition"))
        diag_help(d, "keep the old value: deleting the object would delete its data");
    else
        diag_help(d, "keep the old value, or delete the object before the upgrade%s",
                  str_is(object->kind, "StatefulSet") ? " (`--cascade=orphan` keeps its pods)"
                                                      : "");
}

/* A pod template can hold passwords, and its values in the cluster are in no file to be masked. */
static void describe(Lint *lint, Diag *d, const Immutable *rule, const Difference *found)
{
    if (node_is_list(found->held) || node_is_list(found->wanted)) {
        diag_note(d, "`%.*s` has %zu items in the cluster, and %zu here", STR_ARG(found->name),
                  node_count(found->held), node_count(found->wanted));
    } else if (node_is_null(found->held)) {
        diag_note(d, "`%.*s` is not set in the cluster", STR_ARG(found->name));
    } else if (STR_IN(found->name, "value", "args", "command") && str_is(S("Job"), rule->kind)) {
        diag_note(d, "`%.*s` differs in the cluster", STR_ARG(found->name));
    } else {
        Str held = lint_quote(lint, found->held);
        diag_note(d, "`%.*s` is %.*s in the cluster%s", STR_ARG(found->name), STR_ARG(held),
                  found->is_removal ? ", and is not set here" : "");
    }
}

static const Node *field_of(const Object *object, const Immutable *rule)
{
    const Node *parent = *rule->parent ? node_at(object->root, rule->parent) : object->root;
    return node_get(parent, rule->field);
}

/* A patch takes away only what the last revision had, so a field on which both are silent stays. */
static bool is_left_alone(const Lint *lint, const Immutable *rule)
{
    const HelmHistory *history = lint->context->history;
    if (!history || lint->context->options->install.force_replace ||
        !node_is_null(field_of(lint->object, rule)))
        return false;
    if (!lint->release->is_upgrade)
        return true;
    const Object *before = existing_in_manifest(lint, lint->object);
    return history->is_read && (!before || node_is_null(field_of(before, rule)));
}

/* What the cluster has beyond two equal manifests was added there, and is kept. */
static bool is_unchanged(const Lint *lint, const Immutable *rule)
{
    const Object *before = existing_in_manifest(lint, lint->object);
    return before && node_equal(field_of(before, rule), field_of(lint->object, rule));
}

static void check_field(Lint *lint, const Object *existing, Schema schema, const Immutable *rule)
{
    const Object *object = lint->object;
    const Node *wanted = *rule->parent ? node_at(object->root, rule->parent) : object->root;
    const Node *held = *rule->parent ? node_at(existing->root, rule->parent) : existing->root;
    if (is_excepted(rule, existing) || is_left_alone(lint, rule) ||
        (rule->when == IF_BOTH_SET && !(field_is_set(node_get(wanted, rule->field)) &&
                                        field_is_set(node_get(held, rule->field)))))
        return;
    Difference found;
    if (!difference_find(lint->arena, schema_at(schema, str_from(rule->parent)),
                         str_from(rule->field), wanted, held, object_span(object), &found))
        return;
    if (found.is_removal && is_unchanged(lint, rule))
        return;

    Str title = object_title(lint->arena, object);
    Diag *d =
        lint_report(lint, found.at, "the upgrade changes `%s%s%s` of %.*s, which is immutable",
                    rule->parent, *rule->parent ? "." : "", rule->field, STR_ARG(title));
    describe(lint, d, rule, &found);
    advise(d, object);
    if (found.is_removal && str_is(S("template"), rule->field) &&
        !existing_in_manifest(lint, object)) {
        d->severity = SEVERITY_WARNING;
        diag_note(d, "if a webhook added it, the upgrade keeps it and is accepted");
    }
}

/* A claim that failed to grow may be lowered again, down to what it has. */
static void check_claim_size(Lint *lint, const Object *claim, const Object *existing)
{
    const char *path = "spec.resources.requests.storage";
    Quantity wanted, held, capacity;
    if (!node_quantity(node_at(claim->root, path), &wanted) ||
        !node_quantity(node_at(existing->root, path), &held))
        return;
    bool above_capacity =
        node_quantity(node_at(existing->root, "status.capacity.storage"), &capacity) &&
        quantity_cmp(wanted, capacity) > 0;
    if (quantity_cmp(wanted, held) < 0 && !above_capacity)
        advise(lint_report(lint, node_at(claim->root, path)->span,
                           "claim `%.*s` cannot shrink from %.*s", STR_ARG(claim->name),
                           STR_ARG(node_text_at(existing->root, path))),
               claim);
}

static void check_stored_versions(Lint *lint, const Object *crd, const Object *existing)
{
    const Node *stored = node_at(existing->root, "status.storedVersions");
    NODE_EACH_ITEM (version, stored)
        if (!crd_version(crd, node_text(version)))
            diag_help(
                lint_report(
                    lint, field_key_span(crd->root, "spec.versions"),
                    "the upgrade drops version `%.*s`, in which the cluster has stored objects",
                    STR_ARG(node_text(version))),
                "keep it with `served: false` until they are migrated and it has left "
                "`status.storedVersions`");
}

static void check_object(Lint *lint, const Object *object, const Object *existing, Schema schema)
{
    for (size_t i = 0; i < COUNT(immutables); i++)
        if (str_is(object->kind, immutables[i].kind))
            check_field(lint, existing, schema, &immutables[i]);
    if (str_is(object->kind, "PersistentVolumeClaim"))
        check_claim_size(lint, object, existing);
    if (str_is(object->kind, "CustomResourceDefinition"))
        check_stored_versions(lint, object, existing);
    frozen_check(lint, object, existing, schema);
}

static void note_unknown(Lint *lint, const Object *object, const KubeApi *api)
{
    const Facts *facts = lint->context->facts;
    Str namespace = api->namespaced ? lint_namespace(lint, object) : S("");
    bool has_immutables = false;
    for (size_t i = 0; i < COUNT(immutables); i++)
        has_immutables |= str_is(object->kind, immutables[i].kind);
    if (!has_immutables || object->hooks.len || object->from_crds_folder ||
        existing_read(lint, object).exists != TRUTH_UNKNOWN)
        return;
    Str why = facts_why_unknown(lint->arena, facts, object->kind, namespace);
    lint_unchecked(lint,
                   str_format(lint->arena,
                              "whether the upgrade changes an immutable field of a %.*s",
                              STR_ARG(object->kind)),
                   "%.*s", STR_ARG(why));
}

static void note_unread_data(Lint *lint, const Object *object)
{
    Existing existing = existing_read(lint, object);
    if (!existing.is_whole)
        lint_unchecked(lint, S("whether the upgrade changes a Secret's type, or immutable data"),
                       "%.*s", STR_ARG(existing.why));
}

static void visit(Lint *lint, const Release *release)
{
    if (!lint->context->facts->given && !release->is_upgrade)
        return;
    for (size_t i = 0; i < release->objects.len; i++) {
        const Object *object = release->objects.items[i],
                     *existing = existing_updated(lint, object);
        KubeApi api;
        if (!object_api(object, &api))
            continue;
        lint_focus(lint, object);
        if (existing && has_content(existing))
            check_object(lint, object, existing, api.schema);
        else if (!existing && release->is_upgrade)
            note_unknown(lint, object, &api);
        if (existing && STR_IN(object->kind, "Secret", "ConfigMap"))
            note_unread_data(lint, object);
    }
}

const Check check_immutable_field = {
    .id = "immutable-field",
    .severity = SEVERITY_ERROR,
    .summary = "an upgrade changes a field that cannot be changed",
    .why = "The API server refuses the update, and Helm's upgrade fails half way. Among the "
           "immutable fields are a workload's selector, a StatefulSet's volume claims and "
           "service name, a Job's template, a binding's `roleRef`, a Service's cluster IP and "
           "most of a claim. The object in the facts is compared with the new one after "
           "defaults.",
    .bad = "# in the cluster: matchLabels: {app: web}\nselector:\n  matchLabels: {app: web, "
           "version: \"2.0\"}",
    .good = "selector:\n  matchLabels: {app: web}",
    .on_environment = visit,
};
