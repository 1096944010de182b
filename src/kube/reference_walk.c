/* Follows each row's path, and leaves out what is not in force. */
#include "kube/reference_walk.h"

typedef struct {
    Arena *arena;
    References *out;
    Reference next;
    Map volumes; /* by name: the pod's volume is set up if this is not NULL */
    bool has_volumes;
} Walk;

static void note_mounts(Walk *walk, const Node *list)
{
    NODE_EACH_ITEM (mount, list)
        map_put(walk->arena, &walk->volumes, node_text_at(mount, "name"), mount);
}

/* The kubelet sets up only the volumes that are used, but the scheduler looks at every claim. A
 * StatefulSet's claim template replaces the volume of its name. */
static bool is_set_up(Walk *walk, const Node *volume)
{
    const Object *owner = walk->next.from;
    if (!walk->has_volumes) {
        const Node *templates = node_at(owner->root, "spec.volumeClaimTemplates");
        VEC_EACH (container, &owner->pod->containers) {
            note_mounts(walk, node_get(container->node, "volumeMounts"));
            note_mounts(walk, node_get(container->node, "volumeDevices"));
        }
        NODE_EACH_ITEM (template, templates)
            map_put(walk->arena, &walk->volumes, node_text_at(template, "metadata.name"), NULL);
        walk->has_volumes = true;
    }
    Str name = node_text_at(volume, "name");
    if (map_has(&walk->volumes, name))
        return map_get(&walk->volumes, name) != NULL;
    return node_get(volume, "persistentVolumeClaim") || node_get(volume, "ephemeral");
}

/* `{kind: StatefulSet, apiVersion: apps.kruise.io/v1}` is not the built-in kind. */
static bool names_kind(const ReferenceRow *row, const Node *holder)
{
    Str kind = node_text_at(holder, "kind"), group, version;
    if (!str_cut(node_text_at(holder, "apiVersion"), '/', &group, &version))
        group = node_text_at(holder, "group");
    if (group.len && !str_is(group, row->to.group))
        return false;
    return kind.len ? str_is(kind, row->to.kind) : row->is_usual_kind;
}

/* Another field of the holder decides instead. */
static bool is_overruled(const ReferenceRow *row, const Node *holder)
{
    Str field = str_from(row->field);
    if (str_is(field, "serviceAccount"))
        return node_text_at(holder, "serviceAccountName").len;
    if (str_is(field, "storageClassName"))
        return node_text_at(holder, "volumeName").len;
    if (row->by == REFERS_BY_LABELS)
        return str_is(node_text_at(holder, "type"), "ExternalName");
    /* Ingress controllers give this port a meaning of their own, and look for no Service. */
    return str_is(node_text_at(holder, "port.name"), "use-annotation") ||
           str_is(node_text_at(holder, "servicePort"), "use-annotation");
}

static void add_value(Walk *walk, const Node *value)
{
    walk->next.value = value;
    VEC_PUSH(walk->arena, walk->out, walk->next);
}

/* An Ingress writes `port: {name: http}` or `port: {number: 80}`. */
static const Node *port_in(const Node *value)
{
    if (!node_is_map(value))
        return value;
    return node_get(value, node_text_at(value, "name").len ? "name" : "number");
}

static void add_holder(Walk *walk, const Node *holder)
{
    const ReferenceRow *row = walk->next.row;
    const Node *value = node_get(holder, row->field);
    bool selects = row->by == REFERS_BY_LABELS || row->by == REFERS_BY_SELECTOR;
    if (row->by == REFERS_BY_PORT)
        value = port_in(value);
    if (!value && !row->usual_port)
        return;
    if ((row->has_kind && !names_kind(row, holder)) || is_overruled(row, holder))
        return;
    bool was_optional = walk->next.is_optional;
    walk->next.holder = holder;
    walk->next.is_optional |= node_is_true(node_get(holder, "optional"));
    if (selects ? node_is_map(value) : node_text(value).len > 0)
        add_value(walk, value);
    else if (row->usual_port)
        add_value(walk, NULL);
    NODE_EACH_ITEM (item, value)
        if (row->by == REFERS_BY_KEY && node_text_at(item, "key").len)
            add_value(walk, node_get(item, "key"));
    walk->next.is_optional = was_optional;
}

static void follow(Walk *walk, const Node *at, const char *path)
{
    if (!node_is_map(at))
        return;
    if (!*path) {
        add_holder(walk, at);
        return;
    }
    Str key = {path, 0};
    while (path[key.len] && path[key.len] != '/')
        key.len++;
    const Node *child = node_find(at, key);
    if (!child)
        return;
    path += key.len + (path[key.len] == '/');
    bool is_volumes = !walk->next.row->from.kind && str_is(key, "volumes");
    follow(walk, child, path);
    NODE_EACH_ITEM (item, child) {
        if (is_volumes) {
            walk->next.volume = item;
            walk->next.is_optional = !is_set_up(walk, item);
        }
        follow(walk, item, path);
    }
}

static const Node *start_of(const ReferenceRow *row, const Object *object)
{
    if (!row->from.kind)
        return object->pod ? object->pod->spec : NULL;
    if (row->from.kind[0] != object->kind.ptr[0] || !str_is(object->kind, row->from.kind))
        return NULL;
    bool is_in_group =
        str_is(object->group, row->from.group) || str_is(object->group, "extensions");
    return is_in_group ? object->root : NULL;
}

void references_of(Arena *a, const Object *object, References *out)
{
    Walk walk = {a, out};
    for (size_t i = 0; i < reference_row_count && object->kind.len; i++) {
        const ReferenceRow *row = &reference_rows[i];
        const Node *start = row->outcome || row->is_making ? start_of(row, object) : NULL;
        if (!start)
            continue;
        walk.next = (Reference){row, object};
        follow(&walk, start, row->holder);
    }
}

const Node *reference_name(const Reference *reference)
{
    const ReferenceRow *row = reference->row;
    if (row->by == REFERS_BY_NAME)
        return reference->value;
    bool is_named = row->by == REFERS_BY_PORT || row->by == REFERS_BY_KEY;
    return is_named ? node_get(reference->holder, row->named_by ? row->named_by : "name") : NULL;
}

bool reference_is_namespaced(const Reference *reference)
{
    Str kind = str_from(reference->row->to.kind);
    return !str_starts(kind, S("Cluster")) && !str_ends(kind, S("Class"));
}

Str reference_namespace(const Reference *reference, Str home)
{
    if (!reference_is_namespaced(reference))
        return S("");
    Str own = str_or(reference->from->namespace, home);
    return reference->row->has_namespace ? str_or(node_text_at(reference->holder, "namespace"), own)
                                         : own;
}

ClaimSpecs claim_specs_of(Arena *a, const Object *object)
{
    ClaimSpecs specs = {0};
    const Node *templates = node_at(object->root, "spec.volumeClaimTemplates");
    const Node *volumes = object->pod ? node_get(object->pod->spec, "volumes") : NULL;
    if (object_is(object, "", "PersistentVolumeClaim") && node_get(object->root, "spec"))
        VEC_PUSH(a, &specs, node_get(object->root, "spec"));
    NODE_EACH_ITEM (template, templates) {
        if (object_is(object, "apps", "StatefulSet") && node_get(template, "spec"))
            VEC_PUSH(a, &specs, node_get(template, "spec"));
    }
    NODE_EACH_ITEM (volume, volumes) {
        const Node *spec = node_at(volume, "ephemeral.volumeClaimTemplate.spec");
        if (spec)
            VEC_PUSH(a, &specs, spec);
    }
    return specs;
}
