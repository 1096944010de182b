/* The objects that a kustomization has gathered: no two may have one identity. */
#include "kube/kustomize/builder.h"

static Str key_of(Arena *a, const ResourceId *id)
{
    Str parts[] = {id->group, id->version, id->kind, id_namespace(id), id->name};
    return str_join(a, parts, COUNT(parts), S("\n"));
}

static void refuse_twin(Layer *l, const Resource *twin, const Resource *first, Span at)
{
    KustomizeFault *fault =
        fault_add(l, KUSTOMIZE_REFUSED, at, "this gives the build a second %.*s/%.*s",
                  STR_ARG(twin->id.kind), STR_ARG(twin->id.name));
    fault->help = S("include it once, or change it with a patch in place of a second copy");
    fault->other = resource_span(first);
    fault->other_message = S("the first is here");
}

bool pile_add(Layer *l, Resource *resource, Span at)
{
    if (l->pile->is_index_stale)
        pile_refuse_twins(l, NULL);
    MapEntry *entry = map_entry(l->arena, &l->pile->by_id, key_of(l->arena, &resource->id));
    if (entry->value) {
        refuse_twin(l, resource, entry->value, at);
        return false;
    }
    entry->value = resource;
    VEC_PUSH(l->arena, &l->pile->resources, resource);
    return true;
}

void pile_settle(Layer *l)
{
    Resources *all = &l->pile->resources;
    bool changed = false;
    size_t kept = 0;
    tree_spend(all->len);
    VEC_EACH (r, all) {
        changed |= (*r)->is_deleted || (*r)->has_moved;
        (*r)->has_moved = false;
        if (!(*r)->is_deleted)
            all->items[kept++] = *r;
    }
    all->len = kept;
    l->pile->is_index_stale |= changed;
}

bool pile_refuse_twins(Layer *l, const Span *at)
{
    Resources all = l->pile->resources;
    bool ok = true;
    l->pile->resources.len = 0;
    l->pile->by_id = (Map){0};
    l->pile->is_index_stale = false;
    VEC_EACH (r, &all)
        ok &= pile_add(l, *r, at ? *at : resource_span(*r));
    return ok;
}

Resources pile_find(Layer *l, const ResourceId *id)
{
    Resources found = {0};
    VEC_EACH (each, &l->pile->resources) {
        Resource *r = *each;
        bool matches = id_equal(&r->id, id);
        VEC_EACH (earlier, &r->earlier)
            matches |= id_equal(earlier, id);
        tree_spend(1 + r->earlier.len);
        if (matches && !r->is_deleted)
            VEC_PUSH(l->arena, &found, r);
    }
    return found;
}

void pile_open(Pile *pile)
{
    tree_spend(pile->resources.len);
    pile->is_incomplete = true;
    VEC_EACH (r, &pile->resources)
        (*r)->is_open = true;
}
