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

static void report(Lint *lint, const Reference *key, const Keys *keys)
{
    lint_focus(lint, key->from);
    Diag *d = lint_report(lint, key->value->span, "%s%s `%.*s` has no key `%.*s`",
                          keys->own ? "" : "the cluster's ", key->row->to.kind,
                          STR_ARG(node_text(reference_name(key))), STR_ARG(node_text(key->value)));
    if (keys->own)
        diag_label(d, object_span(keys->own), "the one that it names");
    Str nearest = names_nearest(&keys->names, node_text(key->value));
    if (nearest.len)
        diag_help(d, "did you mean `%.*s`?", STR_ARG(nearest));
    else
        diag_help(d, "add the key, or mark the reference `optional: true`");
}

static bool needs_key(const Reference *reference)
{
    return reference->row->by == REFERS_BY_KEY && !reference->is_optional;
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    Joints *joints = lint_joints(lint);
    Map known = {0}; /* "kind namespace name" to Keys */
    VEC_EACH (key, &joints->references) {
        if (!needs_key(key))
            continue;
        Str parts[] = {str_from(key->row->to.kind), joints_namespace(joints, key->from),
                       node_text(reference_name(key))};
        Str id = str_join(lint->arena, parts, COUNT(parts), S(" "));
        if (!map_has(&known, id))
            map_put(lint->arena, &known, id, find_keys(lint, key));
        const Keys *keys = map_get(&known, id);
        if (keys && !names_get(&keys->names, node_text(key->value)))
            report(lint, key, keys);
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
    .why = "The pod does not start: it waits in CreateContainerConfigError, or for its volume. "
           "It is a warning because a job or a controller can add the key later. The keys of a "
           "ConfigMap in the cluster count too; those of its Secrets are never read.",
    .bad = "# the Secret\nstringData: {password: ...}\n# the container\nsecretKeyRef: {name: db, "
           "key: pass}",
    .good = "# the Secret\nstringData: {password: ...}\n# the container\nsecretKeyRef: {name: db, "
            "key: password}",
    .on_release = visit,
    .on_environment = list_unknown,
};
