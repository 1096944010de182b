/* Errs towards "something makes it": that only costs a finding. */
#include "lint/release/makers.h"

#include "cluster/packs/recognise.h"
#include "kube/version.h"

typedef struct {
    Joints *joints;
    Map requested; /* what operators are asked for: a resource's name, and the texts of its spec */
    Map made;      /* "kind name", by a row of the table */
    Map granted_names; /* the resourceNames of roles */
    Map creators;      /* by kind: the Objects that may create it */
    bool has_operator; /* some custom resource may have objects made for it */
} Makers;

static void add_texts(Arena *a, Map *texts, const Node *n)
{
    NODE_EACH_ITEM (item, n)
        add_texts(a, texts, item);
    NODE_EACH_PAIR (pair, n)
        add_texts(a, texts, &pair->value);
    if (node_is_string(n))
        map_add(a, texts, node_text(n));
}

static Str made_key(Arena *a, const Reference *reference)
{
    return str_format(a, "%s %.*s", reference->row->to.kind, STR_ARG(node_text(reference->value)));
}

static void add_requests(Arena *a, Makers *makers, const Object *object)
{
    const Node *annotations = node_at(object->root, "metadata.annotations");
    const Node *rules = node_get(object->root, "rules");
    NODE_EACH_PAIR (pair, annotations)
        if (str_contains(node_text(&pair->key), S("secret")))
            add_texts(a, &makers->requested, &pair->value);
    NODE_EACH_ITEM (rule, rules)
        add_texts(a, &makers->granted_names, node_get(rule, "resourceNames"));
    KubeApi api;
    if (object_api(object, &api) || kube_group_is_builtin(object->group) ||
        kind_makes_nothing(object->group, object->kind))
        return;
    makers->has_operator = true;
    map_add(a, &makers->requested, object->name);
    add_texts(a, &makers->requested, node_get(object->root, "spec"));
}

static void *build(Lint *lint, Arena *a)
{
    Makers *makers = NEW(a, Makers);
    makers->joints = lint_joints(lint);
    VEC_EACH (object, &lint->release->objects)
        add_requests(a, makers, *object);
    VEC_EACH (reference, &makers->joints->references)
        if (reference->row->is_making)
            map_add(a, &makers->made, made_key(a, reference));
    return makers;
}

/* Operators name what they create after the custom resource: `db-app` for `db`. */
static bool is_requested(const Makers *makers, Str name)
{
    for (size_t end = name.len; end != STR_NONE; end = str_find_last_char(name, '-')) {
        name = str_slice(name, 0, end);
        if (map_has(&makers->requested, name))
            return true;
    }
    return false;
}

static const Objects *creators_of(Makers *makers, const char *kind)
{
    Joints *joints = makers->joints;
    Objects *creators = map_get(&makers->creators, str_from(kind));
    if (creators)
        return creators;
    creators = MAP_ENSURE(joints->arena, &makers->creators, str_from(kind), Objects);
    KubeApi api;
    if (!kube_api_find_kind(str_from(kind), KUBE_NEWEST_MINOR, &api))
        return creators;
    Action create = {S("create"), api.group, api.plural, .of_some_name = true,
                     .in_some_namespace = true};
    Objects workloads = joints_of_kind(joints, "Pod");
    VEC_EACH (each, &workloads) {
        Account account = pod_account((*each)->pod, joints->home);
        if (!(*each)->live && access_allows(joints_access(joints), account, create) == TRUTH_YES)
            VEC_PUSH(joints->arena, creators, *each);
    }
    return creators;
}

static bool mentions_name(const Pod *pod, Str name)
{
    VEC_EACH (container, &pod->containers)
        if (container_mentions(container, name))
            return true;
    return false;
}

Making making_of(Lint *lint, const Reference *reference)
{
    enum { CREATOR_LIMIT = 50 }; /* whose arguments are read */
    Makers *makers = lint_shared(lint, "makers", build);
    Str name = node_text(reference->value);
    Making making = {0};
    if (map_has(&makers->made, made_key(makers->joints->arena, reference)) ||
        (reference_is_namespaced(reference) && is_requested(makers, name)))
        return (Making){.is_asked_for = true};
    const Objects *creators = creators_of(makers, reference->row->to.kind);
    for (size_t i = 0; i < MIN(creators->len, CREATOR_LIMIT); i++) {
        const Object *creator = creators->items[i];
        if (creator == reference->from)
            continue;
        if (mentions_name(creator->pod, name) || map_has(&makers->granted_names, name))
            return (Making){.is_asked_for = true};
        making.creator = creator;
    }
    return making;
}

bool makers_may_add(Lint *lint, const char *kind)
{
    const char *const workloads[] = {"Deployment", "DaemonSet", "StatefulSet", "Job"};
    Makers *makers = lint_shared(lint, "makers", build);
    for (size_t i = 0; i < COUNT(workloads) && strcmp(kind, "Pod") == 0; i++)
        if (creators_of(makers, workloads[i])->len)
            return true;
    return makers->has_operator || creators_of(makers, kind)->len;
}
