/* Keys that a pod reads from the release's own ConfigMaps and Secrets. */
#include "lint/release/index.h"
#include "lint/schema/fields.h"

typedef struct {
    ReleaseIndex index;
    Map keys; /* "kind namespace name" to Names; NULL where they are not known */
} Sources;

static bool add_keys(Arena *a, Names *keys, const Object *source)
{
    const char *const parts[] = {"data", "binaryData", "stringData"};
    size_t count = 0;
    for (size_t i = 0; i < COUNT(parts); i++) {
        const Node *data = node_get(source->root, parts[i]);
        count += node_count(data);
        NODE_EACH_PAIR (pair, data)
            names_add(a, keys, node_text(&pair->key), &pair->key);
    }
    /* An empty one is there for a controller to fill, and facts keep no data. */
    return count > 0 && !source->live &&
           !str_is(node_text_at(source->root, "type"), "kubernetes.io/service-account-token");
}

static const Names *keys_of(Sources *sources, const char *kind, Str name)
{
    Lint *lint = sources->index.lint;
    Str namespace = lint_namespace(lint, lint->object);
    Str id = str_join(lint->arena, (Str[]){str_from(kind), namespace, name}, 3, S(" "));
    if (map_has(&sources->keys, id))
        return map_get(&sources->keys, id);

    Objects found = index_find(&sources->index, kind, namespace, name);
    Names *keys = found.len ? NEW(lint->arena, Names) : NULL;
    for (size_t i = 0; keys && i < found.len; i++)
        if (!add_keys(lint->arena, keys, found.items[i]))
            keys = NULL;
    map_put(lint->arena, &sources->keys, id, keys);
    return keys;
}

static void check_key(Sources *sources, const char *kind, const Node *reference, const Node *key)
{
    Lint *lint = sources->index.lint;
    if (!node_text(key).len || node_is_true(node_get(reference, "optional")))
        return;
    Str name = node_text_at(reference, node_get(reference, "secretName") ? "secretName" : "name");
    const Names *keys = keys_of(sources, kind, name);
    if (!keys || names_get(keys, node_text(key)))
        return;
    Diag *d = lint_report(lint, key->span, "%s `%.*s` has no key `%.*s`", kind, STR_ARG(name),
                          STR_ARG(node_text(key)));
    Str nearest = names_nearest(keys, node_text(key));
    if (nearest.len)
        diag_help(d, "did you mean `%.*s`?", STR_ARG(nearest));
    else
        diag_help(d, "add the key, or mark the reference `optional: true`");
}

static void check_items(Sources *sources, const Node *volume)
{
    const Node *config = node_get(volume, "configMap");
    const Node *reference = config ? config : node_get(volume, "secret");
    const Node *items = node_get(reference, "items");
    NODE_EACH_ITEM (item, items)
        check_key(sources, config ? "ConfigMap" : "Secret", reference, node_get(item, "key"));
}

static void check_pod(Sources *sources, const Pod *pod)
{
    Names mounted = {0};
    VEC_EACH (container, &pod->containers) {
        const Node *variables = node_get(container->node, "env");
        names_add_items(sources->index.lint->arena, &mounted,
                        node_get(container->node, "volumeMounts"), "name");
        NODE_EACH_ITEM (variable, variables) {
            const Node *from = node_get(variable, "valueFrom");
            const Node *config = node_get(from, "configMapKeyRef");
            const Node *reference = config ? config : node_get(from, "secretKeyRef");
            check_key(sources, config ? "ConfigMap" : "Secret", reference,
                      node_get(reference, "key"));
        }
    }
    const Node *volumes = node_get(pod->spec, "volumes");
    NODE_EACH_ITEM (volume, volumes) {
        /* The kubelet does not set up a volume that nothing mounts. */
        if (!names_get(&mounted, node_text_at(volume, "name")))
            continue;
        const Node *projected = node_at(volume, "projected.sources");
        check_items(sources, volume);
        NODE_EACH_ITEM (source, projected)
            check_items(sources, source);
    }
}

static void visit(Lint *lint, const Release *release)
{
    Sources sources = {.index = {.lint = lint}};
    for (size_t i = 0; i < release->objects.len; i++) {
        const Object *object = release->objects.items[i];
        lint_focus(lint, object);
        if (object->pod && !object->partial)
            check_pod(&sources, object->pod);
    }
}

const Check check_dangling_key = {
    .id = "dangling-key",
    .severity = SEVERITY_WARNING,
    .summary = "a pod reads a key that the release's own ConfigMap or Secret lacks",
    .why = "The pod does not start: it waits in CreateContainerConfigError, or for its volume. "
           "It is a warning because a job or a controller can add the key later.",
    .bad = "# the Secret\nstringData: {password: ...}\n# the container\nsecretKeyRef: {name: db, "
           "key: pass}",
    .good = "# the Secret\nstringData: {password: ...}\n# the container\nsecretKeyRef: {name: db, "
            "key: password}",
    .on_release = visit,
};
