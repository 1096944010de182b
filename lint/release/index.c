/* Maps whose keys are words joined by spaces, which no name or label holds. */
#include "lint/release/index.h"

static Str key_of(Arena *a, Str first, Str second, Str third)
{
    return str_join(a, (Str[]){first, second, third}, 3, S(" "));
}

static void put(Arena *a, Map *map, Str first, Str second, Str third, Object *object)
{
    objects_file_under(a, map, key_of(a, first, second, third), object);
}

static Objects get(Arena *a, const Map *map, Str first, Str second, Str third)
{
    ArenaMark mark = arena_mark(a);
    const Objects *found = map_get(map, key_of(a, first, second, third));
    arena_rewind(a, mark);
    return found ? *found : (Objects){0};
}

/* A patch is filed under no namespace, because Kustomize usually adds that. */
static const Map *by_name(ReleaseIndex *index)
{
    Lint *lint = index->lint;
    for (size_t i = 0; !index->has_names && i < lint->release->objects.len; i++) {
        Object *object = lint->release->objects.items[i];
        Str namespace = object->partial                     ? S("/")
                        : str_is(object->kind, "Namespace") ? S("")
                                                            : lint_namespace(lint, object);

        if (!object->group.len || object->partial)
            put(lint->arena, &index->by_name, object->kind, namespace, object->name, object);
    }
    index->has_names = true;
    return &index->by_name;
}

static bool has_patch(ReleaseIndex *index, Str kind, Str name)
{
    return index->lint->release->has_patches &&
           get(index->lint->arena, by_name(index), kind, S("/"), name).len;
}

Objects index_find(ReleaseIndex *index, const char *kind, Str namespace, Str name)
{
    if (has_patch(index, str_from(kind), name))
        return (Objects){0};
    return get(index->lint->arena, by_name(index), str_from(kind), namespace, name);
}

bool index_is_patched(ReleaseIndex *index, const Object *object)
{
    return !index->lint->release->is_chart && has_patch(index, object->kind, object->name);
}

Objects index_candidates(ReleaseIndex *index, Str namespace, const Node *selector)
{
    Lint *lint = index->lint;
    for (size_t i = 0; !index->has_labels && i < lint->release->objects.len; i++) {
        Object *object = lint->release->objects.items[i];
        const Node *labels = object->pod ? node_get(object->pod->metadata, "labels") : NULL;
        NODE_EACH_PAIR (label, labels)
            put(lint->arena, &index->by_label, lint_namespace(lint, object), node_text(&label->key),
                node_text(&label->value), object);
    }
    index->has_labels = true;

    Objects fewest = {0};
    NODE_EACH_PAIR (label, selector) {
        Objects found = get(lint->arena, &index->by_label, namespace, node_text(&label->key),
                            node_text(&label->value));
        if (label == selector->pairs || found.len < fewest.len)
            fewest = found;
    }
    return fewest;
}
