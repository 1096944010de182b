/* Maps whose keys are words joined by spaces, which no name holds. */
#include "lint/release/joints.h"

static Str key_of(Arena *a, Str first, Str second, Str third)
{
    return str_join(a, (Str[]){first, second, third}, 3, S(" "));
}

static Objects get(Arena *a, const Map *map, Str first, Str second, Str third)
{
    ArenaMark mark = arena_mark(a);
    const Objects *found = map_get(map, key_of(a, first, second, third));
    arena_rewind(a, mark);
    return found ? *found : (Objects){0};
}

static void add_object(Joints *joints, Object *object)
{
    Arena *a = joints->arena;
    Str namespace = joints_namespace(joints, object);
    objects_file_under(a, &joints->by_identity, key_of(a, object->kind, namespace, object->name),
                       object);
    objects_file_under(a, &joints->by_name, key_of(a, object->kind, S(""), object->name), object);
    if (!str_is(object->kind, "Pod"))
        objects_file_under(a, &joints->by_kind, object->kind, object);
    if (object->pod)
        objects_file_under(a, &joints->by_kind, S("Pod"), object);
    if (!object->partial)
        references_of(a, object, &joints->references);
}

static Joints *joints_new(Arena *a, const Release *release, const Facts *facts)
{
    Joints *joints = NEW(a, Joints);
    /* With no -n, a chart's `.Release.Namespace` is rendered as `default`. */
    Str home = str_or(release->namespace, release->is_chart ? S("default") : S(""));
    *joints = (Joints){a, release, facts, home};
    map_reserve(a, &joints->by_identity, release->objects.len);
    map_reserve(a, &joints->by_name, release->objects.len);
    joints->first_references = NEW_ARRAY(a, uint32_t, release->objects.len + 1);
    for (size_t i = 0; i < release->objects.len; i++) {
        add_object(joints, release->objects.items[i]);
        joints->first_references[i + 1] = (uint32_t)joints->references.len;
    }
    return joints;
}

static void *build(Lint *lint, Arena *a)
{
    return joints_new(a, lint->release, lint->context->facts);
}

Joints *lint_joints(Lint *lint)
{
    return lint_shared(lint, "joints", build);
}

Joints *joints_unmoved(Joints *joints)
{
    if (!joints->unmoved && joints->release->unmoved)
        joints->unmoved = joints_new(joints->arena, joints->release->unmoved, joints->facts);
    return joints->unmoved;
}

References joints_references_from(const Joints *joints, size_t index)
{
    size_t first = joints->first_references[index];
    size_t count = joints->first_references[index + 1] - first;
    return (References){count ? &joints->references.items[first] : NULL, count, count};
}

Access *joints_access(Joints *joints)
{
    if (!joints->access)
        joints->access = access_new(joints->arena, &joints->release->objects, joints->home, NULL);
    return joints->access;
}

Objects joints_find(Joints *joints, const char *kind, Str namespace, Str name)
{
    Arena *a = joints->arena;
    if (!namespace.len)
        return get(a, &joints->by_name, str_from(kind), S(""), name);
    Objects found = get(a, &joints->by_identity, str_from(kind), namespace, name);
    return found.len ? found : get(a, &joints->by_identity, str_from(kind), S(""), name);
}

Objects joints_targets(Joints *joints, const Reference *reference)
{
    return joints_find(joints, reference->row->to.kind,
                       reference_namespace(reference, joints->home),
                       node_text(reference_name(reference)));
}

Objects joints_of_kind(const Joints *joints, const char *kind)
{
    const Objects *found = map_get(&joints->by_kind, str_from(kind));
    return found ? *found : (Objects){0};
}

bool joints_is_patched(Joints *joints, const Object *object)
{
    enum { NAMESAKE_LIMIT = 200 }; /* among more, one is taken to be a patch */
    if (!joints->release->has_patches)
        return object->partial;
    Objects namesakes = get(joints->arena, &joints->by_name, object->kind, S(""), object->name);
    for (size_t i = 0; i < namesakes.len; i++)
        if (namesakes.items[i]->partial || i == NAMESAKE_LIMIT)
            return true;
    return false;
}

static Str sort_of(const Object *user)
{
    return user->pod ? S("Pod") : str_strip_prefix(user->kind, S("Cluster"));
}

static Str use_key(Arena *a, Str kind, Str namespace, Str name, const Object *user)
{
    return str_join(a, (Str[]){kind, namespace, name, sort_of(user)}, 4, S(" "));
}

/* Each use is filed under its namespace, and under `*` for objects whose own is not known. */
static void note_uses(Joints *joints)
{
    Arena *a = joints->arena;
    joints->used = NEW(a, Map);
    VEC_EACH (reference, &joints->references) {
        if (reference->row->by != REFERS_BY_NAME)
            continue;
        Str kind = str_from(reference->row->to.kind), name = node_text(reference->value);
        Str namespace = reference_namespace(reference, joints->home);
        map_add(a, joints->used, use_key(a, kind, namespace, name, reference->from));
        map_add(a, joints->used, use_key(a, kind, S("*"), name, reference->from));
    }
}

bool joints_is_used(Joints *joints, const Object *object, const Object *user)
{
    Arena *a = joints->arena;
    if (!joints->used)
        note_uses(joints);
    ArenaMark mark = arena_mark(a);
    Str namespace = str_or(joints_namespace(joints, object), S("*"));
    bool is_used = map_has(joints->used, use_key(a, object->kind, namespace, object->name, user)) ||
                   map_has(joints->used, use_key(a, object->kind, S(""), object->name, user));
    arena_rewind(a, mark);
    return is_used;
}

/* Of the scalar's first byte, which comes after any quote. */
static bool trace_text(Joints *joints, const Node *text, Origin *out)
{
    if (!node_text(text).len)
        return false;
    Span at = text->span;
    at.start += text->style == STYLE_QUOTED;
    return span_trace(at, joints->arena, out);
}

static bool comes_from(Joints *joints, const Node *text, Str value_path)
{
    Origin origin;
    return trace_text(joints, text, &origin) && str_eq(origin.value_path, value_path);
}

static bool also_names(Joints *joints, const Object *object, Str value_path)
{
    return comes_from(joints, node_at(object->root, "metadata.name"), value_path);
}

bool joints_is_same_value(Joints *joints, const Node *one, const Node *other)
{
    Origin origin;
    return trace_text(joints, one, &origin) && comes_from(joints, other, origin.value_path);
}

bool joints_is_users_choice(Joints *joints, const Object *object, const Node *text)
{
    Origin origin;
    return trace_text(joints, text, &origin) && origin.value_path.len &&
           !also_names(joints, object, origin.value_path);
}

bool joints_is_own_name(Joints *joints, const Object *object, const Node *name)
{
    Origin origin;
    Str rest = node_text(name);
    if (!joints->release->is_chart || !trace_text(joints, name, &origin))
        return false;
    if (origin.value_path.len)
        return also_names(joints, object, origin.value_path);
    bool has_release_name = joints->release->name.len &&
                            str_take_prefix(&rest, joints->release->name) &&
                            (!rest.len || rest.ptr[0] == '-');
    return has_release_name && !origin.literal;
}

static void *build_access(Lint *lint, Arena *a)
{
    return access_new(a, &lint->release->objects, lint->release->namespace, lint->context->facts);
}

Access *lint_access(Lint *lint)
{
    return lint_shared(lint, "access with facts", build_access);
}
