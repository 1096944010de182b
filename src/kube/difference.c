/* Knows the defaults inside those fields that cannot be changed. */
#include "kube/difference.h"

#include "base/core/map.h"
#include "kube/quantity.h"
#include "kube/redacted.h"

/* The server works the value out, or ignores it: absence matches anything. */
#define COMPUTED "*"

static const struct {
    char type[40], field[32], value[28];
} defaults[] = {
    {"CSIDriverSpec", "attachRequired", "true"},
    {"CSIDriverSpec", "volumeLifecycleModes", COMPUTED},
    {"ConfigMapVolumeSource", "defaultMode", "420"},
    {"Container", "imagePullPolicy", COMPUTED},
    {"Container", "terminationMessagePath", "/dev/termination-log"},
    {"Container", "terminationMessagePolicy", "File"},
    {"ContainerPort", "hostPort", COMPUTED},
    {"ContainerPort", "protocol", "TCP"},
    {"DownwardAPIVolumeSource", "defaultMode", "420"},
    {"HTTPGetAction", "path", "/"},
    {"HTTPGetAction", "scheme", "HTTP"},
    {"ImageVolumeSource", "pullPolicy", COMPUTED},
    {"JobSpec", "completionMode", "NonIndexed"},
    {"ObjectFieldSelector", "apiVersion", "v1"},
    {"ObjectMeta", "creationTimestamp", COMPUTED},
    {"PersistentVolumeClaim", "apiVersion", COMPUTED},
    {"PersistentVolumeClaim", "kind", COMPUTED},
    {"PersistentVolumeClaim", "status", COMPUTED},
    {"PersistentVolumeClaimSpec", "volumeMode", "Filesystem"},
    {"PodFailurePolicyOnPodConditionsPattern", "status", "True"},
    {"PodSpec", "dnsPolicy", "ClusterFirst"},
    {"PodSpec", "schedulerName", "default-scheduler"},
    {"PodSpec", "serviceAccount", COMPUTED},
    {"PodSpec", "serviceAccountName", COMPUTED},
    {"PodSpec", "terminationGracePeriodSeconds", "30"},
    {"PriorityClass", "preemptionPolicy", "PreemptLowerPriority"},
    {"Probe", "failureThreshold", "3"},
    {"Probe", "periodSeconds", "10"},
    {"Probe", "successThreshold", "1"},
    {"Probe", "timeoutSeconds", "1"},
    {"ProjectedVolumeSource", "defaultMode", "420"},
    {"ResourceFieldSelector", "divisor", COMPUTED},
    {"RoleRef", "apiGroup", "rbac.authorization.k8s.io"},
    {"Secret", "type", "Opaque"},
    {"SecretVolumeSource", "defaultMode", "420"},
    {"ServiceAccountTokenProjection", "expirationSeconds", "3600"},
    {"StatefulSetSpec", "podManagementPolicy", "OrderedReady"},
    {"StorageClass", "reclaimPolicy", "Delete"},
    {"StorageClass", "volumeBindingMode", "Immediate"},
};

typedef struct {
    Arena *arena;
    Difference found;
    bool differs;
} Comparison;

/* Where the comparison has got to. */
typedef struct {
    Span near;
    Str name;
    Str fallback; /* the default of a scalar */
} Place;

static Str default_of(Schema parent, Str field)
{
    for (size_t i = 0; i < COUNT(defaults); i++)
        if (str_is(field, defaults[i].field) && str_is(schema_name(parent), defaults[i].type))
            return str_from(defaults[i].value);
    return S("");
}

static void record(Comparison *c, Place at, const Node *wanted, const Node *held, bool is_removal)
{
    if (c->differs && (is_removal || !c->found.is_removal))
        return;
    c->differs = true;
    c->found = (Difference){node_is_scalar(wanted) ? wanted->span : at.near, at.name, wanted, held,
                            is_removal};
}

/* The same text for the same value, and none for a zero. */
static Str canonical(Arena *a, const Node *node, Str fallback)
{
    bool truth;
    int64_t number;
    if (node_bool(node, &truth))
        return truth ? S("true") : S("");
    if (node_int(node, &number))
        return number ? str_format(a, "%lld", (long long)number) : fallback;
    return node_text(node).len ? node_text(node) : fallback;
}

static bool scalars_equal(Arena *a, Schema schema, const Node *wanted, const Node *held,
                          Str fallback)
{
    Quantity left = {0}, right = {0};
    if (schema_type(schema) != SCHEMA_QUANTITY)
        return str_eq(canonical(a, wanted, fallback), canonical(a, held, fallback));
    node_quantity(wanted, &left);
    node_quantity(held, &right);
    return quantity_milli(left) == quantity_milli(right);
}

static void compare(Comparison *c, Place at, Schema schema, const Node *wanted, const Node *held);

static void compare_field(Comparison *c, Span near, Schema parent, SchemaField field,
                          const Node *wanted, const Node *held)
{
    const Pair *pair = node_pair(wanted, field.name);
    const Node *value = pair ? &pair->value : NULL, *old = node_find(held, field.name);
    if (node_is_null(value) && node_is_null(old))
        return;
    Place at = {pair ? pair->key.span : near, field.name, default_of(parent, field.name)};
    bool unset = node_is_null(value) || node_is_null(old) || value->len == 0;
    if (!(unset && str_is(at.fallback, COMPUTED)))
        compare(c, at, field.schema, value, old);
}

/* The server labels a Job's pod template. */
static bool is_added_label(Str key)
{
    return STR_IN(str_strip_prefix(key, S("batch.kubernetes.io/")), "controller-uid", "job-name");
}

static void compare_maps(Comparison *c, Place at, Schema values, const Node *wanted,
                         const Node *held)
{
    Map remaining = {0};
    NODE_EACH_PAIR (pair, held)
        map_put(c->arena, &remaining, node_text(&pair->key), &pair->value);
    NODE_EACH_PAIR (pair, wanted) {
        Place entry = {pair->key.span, node_text(&pair->key), S("")};
        const Node *old = map_get(&remaining, entry.name);
        map_put(c->arena, &remaining, entry.name, NULL);
        if (old)
            compare(c, entry, values, &pair->value, old);
        else if (!node_is_null(&pair->value))
            record(c, entry, &pair->value, NULL, false);
    }
    MAP_EACH (entry, &remaining)
        if (entry->value && !is_added_label(entry->key))
            record(c, (Place){at.near, entry->key, S("")}, NULL, entry->value, true);
}

static void compare(Comparison *c, Place at, Schema schema, const Node *wanted, const Node *held)
{
    SchemaType type = schema_type(schema);
    if (type == SCHEMA_ANY || !schema_type_fits(type, wanted) ||
        str_contains(node_text(held), S(KUBE_REDACTED)))
        return;
    if (type == SCHEMA_STRUCT) {
        for (size_t i = 0; i < schema_field_count(schema); i++)
            compare_field(c, at.near, schema, schema_field_at(schema, i), wanted, held);
    } else if (type == SCHEMA_MAP) {
        compare_maps(c, at, schema_element(schema), wanted, held);
    } else if (type != SCHEMA_LIST) {
        if (!scalars_equal(c->arena, schema, wanted, held, at.fallback))
            record(c, at, wanted, held, node_is_null(wanted));
    } else if (node_count(wanted) != node_count(held)) {
        record(c, at, wanted, held, node_count(wanted) < node_count(held));
    } else {
        for (size_t i = 0; i < node_count(wanted); i++)
            compare(c, at, schema_element(schema), node_item(wanted, i), node_item(held, i));
    }
}

bool difference_find(Arena *a, Schema parent, Str name, const Node *wanted, const Node *held,
                     Span near, Difference *out)
{
    Comparison c = {.arena = a};
    SchemaField field;
    if (schema_field(parent, name, &field))
        compare_field(&c, near, parent, field, wanted, held);
    *out = c.found;
    return c.differs;
}
