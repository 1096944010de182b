/* Keys that a pod reads from the release's ConfigMaps and Secrets, and the cluster's ConfigMaps. */
#include "lint/release/joints.h"
#include "lint/schema/fields.h"

typedef struct {
    Names names;
    const Object *own; /* NULL for one of the cluster */
} Keys;

static size_t add_keys(Arena *a, Keys *keys, const Object *source)
{
    const char *const parts[] = {"data", "binaryData", "stringData"};
    size_t count = 0;
    for (size_t i = 0; i < COUNT(parts); i++) {
        const Node *data = node_get(source->root, parts[i]);
        count += node_count(data);
        NODE_EACH_PAIR (pair, data)
            names_add(a, &keys->names, node_text(&pair->key), &pair->key);
    }
    return count;
}

static Keys *own_keys(Arena *a, Joints *joints, Objects sources)
{
    Keys *keys = NEW(a, Keys);
    keys->own = sources.items[0];
    VEC_EACH (each, &sources) {
        const Object *source = *each;
        bool is_token =
            str_is(node_text_at(source->root, "type"), "kubernetes.io/service-account-token");
        /* An empty one is there for a controller to fill. */
        if (!add_keys(a, keys, source) || is_token || source->live ||
            joints_is_patched(joints, source))
            return NULL;
    }
    return keys;
}

static const Object *in_cluster(Lint *lint, const Reference *key)
{
    return facts_find(lint->context->facts, S(""), str_from(key->row->to.kind),
                      lint_namespace(lint, key->from), node_text(reference_name(key)));
}

/* An older snapshot has no `data`, and nor has a newer one outside the release's namespace. */
static bool facts_show_keys(const Object *source)
{
    return str_is(source->kind, "ConfigMap") &&
           (node_get(source->root, "data") || node_get(source->root, "binaryData"));
}

/* NULL where they are not known. */
static const Keys *find_keys(Lint *lint, const Reference *key)
{
    Joints *joints = lint_joints(lint);
    Objects own = joints_targets(joints, key);
    if (own.len)
        return own_keys(lint->arena, joints, own);
    const Object *present = in_cluster(lint, key);
    if (!present || !facts_show_keys(present) || lint->release->incomplete)
        return NULL;
    Keys *keys = NEW(lint->arena, Keys);
    add_keys(lint->arena, keys, present);
    return keys;
}

static void report(Lint *lint, const Reference *reference, const Node *key, const Keys *keys,
                   const char *remedy)
{
    lint_focus(lint, reference->from);
    Diag *d = lint_report(lint, key->span, "%s%s `%.*s` has no key `%.*s`",
                          keys->own ? "" : "the cluster's ", reference->row->to.kind,
                          STR_ARG(node_text(reference_name(reference))), STR_ARG(node_text(key)));
    if (keys->own)
        diag_label(d, object_span(keys->own), "the one that it names");
    Str nearest = names_nearest(&keys->names, node_text(key));
    if (nearest.len)
        diag_help(d, "did you mean `%.*s`?", STR_ARG(nearest));
    else
        diag_help(d, "%s", remedy);
}

static bool needs_key(const Reference *reference)
{
    return reference->row->by == REFERS_BY_KEY && !reference->is_optional;
}

typedef VEC(const Node *) SubPaths;

typedef struct {
    Lint *lint;
    Map known;      /* "kind namespace name" to Keys */
    const Pod *pod; /* the last one whose volumes were looked at */
    Map sub_paths;  /* its SubPaths that name one file, by volume */
} Scan;

static void check_key(Scan *scan, const Reference *reference, const Node *key, const char *remedy)
{
    Lint *lint = scan->lint;
    Str parts[] = {str_from(reference->row->to.kind),
                   joints_namespace(lint_joints(lint), reference->from),
                   node_text(reference_name(reference))};
    Str id = str_join(lint->arena, parts, COUNT(parts), S(" "));
    if (!map_has(&scan->known, id))
        map_put(lint->arena, &scan->known, id, find_keys(lint, reference));
    const Keys *keys = map_get(&scan->known, id);
    if (keys && !names_get(&keys->names, node_text(key)))
        report(lint, reference, key, keys, remedy);
}

static void index_sub_paths(Scan *scan, const Pod *pod)
{
    Arena *a = scan->lint->arena;
    scan->pod = pod;
    scan->sub_paths = (Map){0};
    VEC_EACH (container, &pod->containers) {
        const Node *mounts = node_get(container->node, "volumeMounts");
        NODE_EACH_ITEM (mount, mounts) {
            const Node *path = node_get(mount, "subPath");
            Str file = node_text(path);
            if (!file.len || str_has_char(file, '/') || str_is(file, "."))
                continue;
            SubPaths *paths =
                MAP_ENSURE(a, &scan->sub_paths, node_text_at(mount, "name"), SubPaths);
            VEC_PUSH(a, paths, path);
        }
    }
}

/* A volume without `items` has a file for each key, and for any other `subPath` the kubelet mounts
 * an empty folder. */
static void check_sub_paths(Scan *scan, const Reference *volume)
{
    if (!volume->volume || volume->is_optional || volume->row->by != REFERS_BY_NAME)
        return;
    bool is_plain = volume->holder == node_get(volume->volume, "configMap") ||
                    volume->holder == node_get(volume->volume, "secret");
    if (!is_plain || node_count(node_get(volume->holder, "items")))
        return;
    if (scan->pod != volume->from->pod)
        index_sub_paths(scan, volume->from->pod);
    SubPaths *paths = map_get(&scan->sub_paths, node_text_at(volume->volume, "name"));
    if (!paths)
        return;
    VEC_EACH (path, paths)
        check_key(scan, volume, *path, "add the key, or drop the mount: it gives an empty folder");
    paths->len = 0; /* a second volume of this name is a fault of its own */
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    Joints *joints = lint_joints(lint);
    Scan scan = {lint};
    VEC_EACH (reference, &joints->references) {
        if (needs_key(reference))
            check_key(&scan, reference, reference->value,
                      "add the key, or mark the reference `optional: true`");
        else
            check_sub_paths(&scan, reference);
    }
}

static void list_unknown(Lint *lint, const Release *release)
{
    (void)release;
    Joints *joints = lint_joints(lint);
    VEC_EACH (key, &joints->references) {
        const Object *present = needs_key(key) ? in_cluster(lint, key) : NULL;
        if (!present || facts_show_keys(present) || joints_targets(joints, key).len)
            continue;
        lint_unchecked(lint,
                       str_format(lint->arena, "the keys of the cluster's %.*s",
                                  STR_ARG(object_title(lint->arena, present))),
                       "%s",
                       str_is(present->kind, "Secret")
                           ? "preflight reads no Secret's data"
                           : "the facts lack them; take them with -n for its namespace");
    }
}

const Check check_dangling_key = {
    .id = "dangling-key",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_BROKEN_REFERENCE,
    .summary = "a pod reads a key that its ConfigMap or Secret lacks",
    .why = "The pod does not start: it waits in CreateContainerConfigError, or for its volume. A "
           "`subPath` gives it an empty folder instead of the file. "
           "It is a warning because a job or a controller can add the key later. The keys of a "
           "ConfigMap in the cluster count too; those of its Secrets are never read.",
    .bad = "# the Secret\nstringData: {password: ...}\n# the container\nsecretKeyRef: {name: db, "
           "key: pass}",
    .good = "# the Secret\nstringData: {password: ...}\n# the container\nsecretKeyRef: {name: db, "
            "key: password}",
    .on_release = visit,
    .on_environment = list_unknown,
};
