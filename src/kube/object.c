/* Finds the parts of an object that most checks want. */
#include "kube/object.h"

static const struct {
    const char *kind;
    const char *template; /* NULL: the object is the pod */
} pod_holders[] = {
    {"Deployment", "spec.template"},
    {"DaemonSet", "spec.template"},
    {"StatefulSet", "spec.template"},
    {"ReplicaSet", "spec.template"},
    {"ReplicationController", "spec.template"},
    {"Job", "spec.template"},
    {"CronJob", "spec.jobTemplate.spec.template"},
    {"PodTemplate", "template"},
    {"Pod", NULL},
};

static void add_containers(Arena *a, Pod *pod, const char *field, ContainerRole role)
{
    const Node *list = node_get(pod->spec, field);
    NODE_EACH_ITEM (node, list)
        if (node_is_map(node))
            VEC_PUSH(a, &pod->containers,
                     (Container){pod, node, role, node_text(node_get(node, "name")),
                                 node_text(node_get(node, "image"))});
}

static const Pod *find_pod(Arena *a, const Object *o)
{
    if (!STR_IN(o->group, "", "apps", "batch", "extensions"))
        return NULL;
    for (size_t i = 0; i < COUNT(pod_holders); i++) {
        if (!str_is(o->kind, pod_holders[i].kind))
            continue;
        const char *path = pod_holders[i].template;
        const Node *template = path ? node_at(o->root, path) : o->root;
        if (!node_is_map(node_get(template, "spec")))
            return NULL;
        Pod *pod = NEW(a, Pod);
        *pod = (Pod){o, node_get(template, "metadata"), node_get(template, "spec")};
        pod->containers.items = NEW(a, Container);
        pod->containers.cap = 1;
        add_containers(a, pod, "initContainers", CONTAINER_INIT);
        add_containers(a, pod, "containers", CONTAINER_MAIN);
        add_containers(a, pod, "ephemeralContainers", CONTAINER_EPHEMERAL);
        return pod;
    }
    return NULL;
}

/* Items of a typed list (`NodeList`) may leave out their own kind and version. */
static Object *make_object(Arena *a, const Node *root, Span document, const Object *list)
{
    const Node *metadata = node_get(root, "metadata");
    Object *o = NEW(a, Object);
    *o = (Object){root,
                  document,
                  .api_version = node_text(node_get(root, "apiVersion")),
                  .kind = node_text(node_get(root, "kind")),
                  .name = node_text(node_get(metadata, "name")),
                  .namespace = node_text(node_get(metadata, "namespace")),
                  .hooks = node_text(node_get(node_get(metadata, "annotations"), "helm.sh/hook")),
                  .live = node_text(node_get(metadata, "uid")).len ||
                          node_text(node_get(metadata, "resourceVersion")).len};
    if (list && !o->kind.len && !o->api_version.len && !str_is(list->kind, "List")) {
        o->kind = str_strip_suffix(list->kind, S("List"));
        o->api_version = list->api_version;
    }
    if (!str_cut(o->api_version, '/', &o->group, &o->version)) {
        o->version = o->api_version;
        o->group = S("");
    }
    o->api_index = (uint16_t)kube_api_index(o->api_version, o->kind);
    o->pod = find_pod(a, o);
    if (str_is(o->kind, "CustomResourceDefinition"))
        o->kind_hash = (uint16_t)str_hash(node_text_at(root, "spec.names.kind"));
    return o;
}

Object *object_new(Arena *a, const Node *root, Span document)
{
    return make_object(a, root, document, NULL);
}

static void add_objects(Arena *a, const Node *node, const Object *list, Objects *out)
{
    if (!node_is_map(node))
        return;
    Object *o = make_object(a, node, node->span, list);
    const Node *items = str_ends(o->kind, S("List")) ? node_get(node, "items") : NULL;
    if (!str_is(o->kind, "List") && !(items && (node_is_list(items) || node_is_null(items)))) {
        VEC_PUSH(a, out, o);
        return;
    }
    NODE_EACH_ITEM (item, items)
        add_objects(a, item, o, out);
}

void objects_from_document(Arena *a, const YamlDocument *document, Objects *out)
{
    add_objects(a, document->root, NULL, out);
}

bool object_api(const Object *o, KubeApi *out)
{
    if (o->api_index < kube_api_count())
        *out = kube_api_at(o->api_index);
    return o->api_index < kube_api_count();
}

bool object_is_dormant(const Object *o)
{
    const Node *root = o->root;
    int64_t replicas;
    return (node_int(node_at(root, "spec.replicas"), &replicas) && replicas == 0) ||
           node_is_true(node_at(root, "spec.suspend")) ||
           node_get(node_get(root, "status"), "completionTime") ||
           STR_IN(node_text_at(root, "status.phase"), "Succeeded", "Failed");
}

static Span span_of_field(const Node *map, const char *key)
{
    const Node *value = node_get(map, key);
    return node_is_scalar(value) ? value->span
           : node_count(map)     ? map->pairs[0].key.span
                                 : map->span;
}

Span object_span(const Object *o)
{
    return span_of_field(o->root, "kind");
}

Span container_span(const Container *c)
{
    return span_of_field(c->node, "name");
}

Str object_title(Arena *a, const Object *o)
{
    Str kind = o->kind.len ? o->kind : S("object");
    return o->name.len ? str_join(a, (Str[]){kind, o->name}, 2, S("/")) : str_copy(a, kind);
}

void objects_file_under(Arena *a, Map *index, Str key, Object *object)
{
    MapEntry *entry = map_entry(a, index, key);
    if (!entry->value)
        entry->value = NEW(a, Objects);
    VEC_PUSH(a, (Objects *)entry->value, object);
}
