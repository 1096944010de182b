/* Indexes them on first use. */
#include "lint/object/resources.h"

#include "cluster/facts/facts.h"

typedef struct {
    Map by_plural, by_group;
} Index;

static void add(Arena *a, Index *index, Resource found)
{
    for (const Resource *known = map_get(&index->by_plural, found.plural); known;
         known = known->namesake) {
        if (str_eq(known->group, found.group)) {
            ((Resource *)known)->removed = MAX(known->removed, found.removed);
            return;
        }
    }
    found.namesake = map_get(&index->by_plural, found.plural);
    Resource *resource = arena_copy(a, &found, sizeof found);
    Resources *group = MAP_ENSURE(a, &index->by_group, found.group, Resources);
    map_put(a, &index->by_plural, found.plural, resource);
    VEC_PUSH(a, group, resource);
}

static void add_crds(Arena *a, Index *index, const Objects *crds)
{
    VEC_EACH (crd, crds) {
        const Node *spec = node_get((*crd)->root, "spec");
        Str plural, group;
        if (str_cut(str_copy(a, (*crd)->name), '.', &plural, &group))
            add(a, index,
                (Resource){group, plural, str_copy(a, node_text_at(spec, "names.kind")),
                           !str_is(node_text_at(spec, "scope"), "Cluster"), KUBE_NEVER});
    }
}

static void *build(Lint *lint, Arena *a)
{
    Index *index = NEW(a, Index);
    for (size_t i = 0; i < kube_api_count(); i++) {
        KubeApi api = kube_api_at(i);
        if (api.plural.len)
            add(a, index, (Resource){api.group, api.plural, api.kind, api.namespaced, api.removed});
    }
    add_crds(a, index, &lint->release->crds);
    add_crds(a, index, &lint->context->facts->crds);
    return index;
}

static const Index *index_of(Lint *lint)
{
    return lint_shared(lint, "resources", build);
}

const Resource *resources_named(Lint *lint, Str plural)
{
    return map_get(&index_of(lint)->by_plural, plural);
}

const Resource *resources_find(Lint *lint, Str group, Str plural)
{
    const Resource *resource = resources_named(lint, plural);
    while (resource && !str_eq(resource->group, group))
        resource = resource->namesake;
    return resource;
}

const Resources *resources_of_group(Lint *lint, Str group)
{
    return map_get(&index_of(lint)->by_group, group);
}
