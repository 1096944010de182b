/* No message here shows what the cluster holds: that may be a Secret's data. */
#include "lint/cluster/frozen.h"

#include "base/core/encoding.h"
#include "kube/difference.h"
#include "kube/quantity.h"
#include "lint/install/existing.h"
#include "lint/install/steps.h"
#include "lint/schema/fields.h"

#define DELETE_FIRST "keep the old value, or delete the object before the upgrade"

static void refuse(Lint *lint, Span at, const char *change, const char *help)
{
    Diag *d = lint_report(lint, at, "the upgrade cannot change %.*s: %s",
                          STR_ARG(object_title(lint->arena, lint->object)), change);
    diag_help(d, "%s", help);
}

static bool holds_entry(Lint *lint, const Object *held, const char *field, const Pair *entry)
{
    bool is_plain = strcmp(field, "stringData") == 0;
    Str wanted = node_text(&entry->value);
    const Node *stored =
        node_find(node_get(held->root, is_plain ? "data" : field), node_text(&entry->key));
    return stored &&
           str_eq(node_text(stored), is_plain ? base64_encode(lint->arena, wanted) : wanted);
}

static void check_data(Lint *lint, const Object *object, const Object *held, const Object *before)
{
    static const char *const fields[] = {"data", "binaryData", "stringData"};
    static const char *const help = "give the new data a new name, or delete the object first";
    const Node *flag = node_get(object->root, "immutable");
    if (field_is_false(flag) || (!flag && before && node_get(before->root, "immutable"))) {
        refuse(lint, flag ? flag->span : object_span(object), "once immutable, it stays so", help);
        return;
    }
    for (size_t i = 0; i < COUNT(fields); i++) {
        const Node *entries = node_get(object->root, fields[i]);
        NODE_EACH_PAIR (entry, entries) {
            if (!holds_entry(lint, held, fields[i], entry)) {
                refuse(lint, entry->key.span, "it is immutable, and this entry differs", help);
                return;
            }
        }
        /* An entry of `stringData` stays in `data` when the manifest drops it. */
        bool can_remove = before && strcmp(fields[i], "stringData") != 0;
        if (can_remove && node_count(node_get(before->root, fields[i])) > node_count(entries)) {
            refuse(lint, object_span(object), "it is immutable, and loses an entry", help);
            return;
        }
    }
}

static void check_dropped_type(Lint *lint, const Object *secret, const Object *before)
{
    bool had_type = before && !STR_IN(node_text_at(before->root, "type"), "", "Opaque");
    if (had_type && !field_is_set(node_get(secret->root, "type")))
        refuse(lint, object_span(secret), "without `type` it would become Opaque", DELETE_FIRST);
}

static void check_headless(Lint *lint, const Object *service, const Object *held)
{
    const Node *type = node_at(service->root, "spec.type");
    if (str_is(node_text_at(held->root, "spec.clusterIP"), "None") &&
        !field_is_set(node_at(service->root, "spec.clusterIP")) &&
        STR_IN(node_text(type), "NodePort", "LoadBalancer"))
        refuse(lint, type->span, "it is headless, and cannot be given a cluster IP", DELETE_FIRST);
}

/* The server filled `rollingUpdate` in, so it is nobody's, and an apply leaves it beside
 * `Recreate`. */
static void check_strategy(Lint *lint, const Object *object, const Object *held,
                           const Object *before)
{
    static const char *const path = "spec.strategy.rollingUpdate";
    const Node *type = node_at(object->root, "spec.strategy.type");
    bool is_left_over = node_at(held->root, path) && before && !node_at(before->root, path);
    if (str_is(node_text(type), "Recreate") && is_left_over && install_is_server_side(lint))
        refuse(
            lint, type->span,
            "server-side apply keeps its `rollingUpdate`, which `Recreate` forbids",
            "change the strategy with `kubectl patch` first, or upgrade with --server-side=false");
}

static bool find_in_struct(Lint *lint, Schema schema, const Node *wanted, const Node *before,
                           Difference *found)
{
    for (size_t i = 0; i < schema_field_count(schema); i++) {
        Str name = schema_field_at(schema, i).name;
        bool may_change = STR_IN(name, "image", "activeDeadlineSeconds", "tolerations",
                                 "terminationGracePeriodSeconds", "schedulingGates");
        const Node *list = node_find(wanted, name), *old_list = node_find(before, name);
        if (STR_IN(name, "containers", "initContainers") &&
            node_count(list) == node_count(old_list)) {
            Schema container = schema_element(schema_child(schema, name));
            for (size_t at = 0; at < node_count(list); at++)
                if (find_in_struct(lint, container, node_item(list, at), node_item(old_list, at),
                                   found))
                    return true;
        } else if (!may_change && difference_find(lint->arena, schema, name, wanted, before,
                                                  object_span(lint->object), found)) {
            return true;
        }
    }
    return false;
}

/* Admission adds much to a pod, so the two manifests are compared, and not the pod itself. */
static void check_pod(Lint *lint, const Object *pod, const Object *before, Schema schema)
{
    Difference found;
    if (before && find_in_struct(lint, schema_child(schema, S("spec")), node_get(pod->root, "spec"),
                                 node_get(before->root, "spec"), &found))
        refuse(lint, found.at, "of a pod's spec, little more than the images may change",
               "run it with a Deployment, or delete the pod before the upgrade");
}

static bool is_fixed_size_class(const Lint *lint, Str name)
{
    Object wanted = {.api_version = S("storage.k8s.io/v1"),
                     .group = S("storage.k8s.io"),
                     .kind = S("StorageClass"),
                     .name = name};
    wanted.api_index = (uint16_t)kube_api_index(wanted.api_version, wanted.kind);
    VEC_EACH (shipped, &lint->release->objects)
        if (str_eq((*shipped)->kind, wanted.kind) && str_eq((*shipped)->name, name))
            return !node_is_true(node_get((*shipped)->root, "allowVolumeExpansion"));
    Existing class = existing_read(lint, &wanted);
    return class.exists == TRUTH_NO ||
           (class.is_whole && !node_is_true(node_get(class.object->root, "allowVolumeExpansion")));
}

static void check_growth(Lint *lint, const Object *claim, const Object *held)
{
    static const char *const path = "spec.resources.requests.storage";
    Quantity wanted, present;
    const Node *size = node_at(claim->root, path);
    if (!node_quantity(size, &wanted) || !node_quantity(node_at(held->root, path), &present) ||
        quantity_cmp(wanted, present) <= 0)
        return;
    Existing existing = existing_read(lint, claim);
    if (!existing.is_whole)
        lint_unchecked(lint, S("whether a claim may grow"), "%.*s", STR_ARG(existing.why));
    else if (!str_is(node_text_at(held->root, "status.phase"), "Bound"))
        refuse(lint, size->span, "a claim can grow only once it is bound",
               "keep the old size until it is bound, or delete the claim");
    else if (is_fixed_size_class(lint, node_text_at(held->root, "spec.storageClassName")))
        refuse(lint, size->span, "its StorageClass does not let it grow",
               "keep the old size, or set `allowVolumeExpansion` on the class if its driver can");
}

/* A create ignores it, so an exported manifest installs and then fails its first upgrade. */
static void check_resource_version(Lint *lint, const Object *object, const Object *held)
{
    static const char *const path = "metadata.resourceVersion";
    const Node *written = node_at(object->root, path);
    Str present = node_text_at(held->root, path);
    if (node_text(written).len && present.len && !str_eq(node_text(written), present))
        refuse(lint, written->span, "its `resourceVersion` is not the cluster's",
               "remove the field");
}

void frozen_check(Lint *lint, const Object *object, const Object *held, Schema schema)
{
    const Object *before = existing_in_manifest(lint, object);
    check_resource_version(lint, object, held);
    bool holds_data = object_is(object, "", "Secret") || object_is(object, "", "ConfigMap");
    if (holds_data && node_is_true(node_get(held->root, "immutable")) &&
        existing_read(lint, object).is_whole)
        check_data(lint, object, held, before);
    if (object_is(object, "", "Secret"))
        check_dropped_type(lint, object, before);
    else if (object_is(object, "", "Service"))
        check_headless(lint, object, held);
    else if (object_is(object, "apps", "Deployment"))
        check_strategy(lint, object, held, before);
    else if (object_is(object, "", "Pod"))
        check_pod(lint, object, before, schema);
    else if (object_is(object, "", "PersistentVolumeClaim"))
        check_growth(lint, object, held);
}
