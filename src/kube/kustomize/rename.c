/* At the end of a build, each reference to a name that an object once had gets its present one. */
#include "kube/kustomize/builder.h"

typedef struct {
    Layer *layer;
    Map by_earlier_name, by_first_namespace; /* to Resources */
    Resource *referrer;
    Map subject_namespaces; /* of the referrer, if it is a RoleBinding */
} Renamer;

static void file_under(Arena *a, Map *index, Str key, Resource *r)
{
    Resources *list = MAP_ENSURE(a, index, key, Resources);
    if (!list->len || list->items[list->len - 1] != r)
        VEC_PUSH(a, list, r);
}

static bool shares_scope(const Resource *referrer, const Resource *other)
{
    return referrer->id.is_cluster_wide || other->id.is_cluster_wide ||
           str_eq(id_namespace(&referrer->id), id_namespace(&other->id));
}

static bool is_in_sight(const Renamer *n, const Resource *other)
{
    return shares_scope(n->referrer, other) || map_has(&n->subject_namespaces, other->id.namespace);
}

/* A namespace beside the name is taken for one that objects had at first, if any had it. */
static bool was_a_first_namespace(const Renamer *n, Str namespace)
{
    const Resources *list = map_get(&n->by_first_namespace, namespace);
    for (size_t i = 0; list && i < list->len; i++) {
        tree_spend(1);
        if (is_in_sight(n, list->items[i]))
            return true;
    }
    return false;
}

static bool once_was(const Resource *r, const ResourceId *selector)
{
    VEC_EACH (id, &r->earlier)
        if (id_is_selected(id, selector))
            return true;
    return false;
}

static bool could_be_meant(const Renamer *n, const FieldSpec *spec, const Resource *other)
{
    if (!once_was(other, &spec->target) || !is_in_sight(n, other))
        return false;
    if (str_ends(spec->path, S("roleRef/name"))) {
        const Node *role = node_get(&n->referrer->root, "roleRef");
        ResourceId named = {node_text_at(role, "apiGroup"), .kind = node_text_at(role, "kind")};
        if (node_get(role, "apiGroup") && !once_was(other, &named))
            return false;
    }
    return shares_scope(n->referrer, other) || str_is(other->id.kind, "ServiceAccount");
}

/* Whether the outer layers gave both the same prefixes, or suffixes. */
static bool end_alike(const StrVec *a, const StrVec *b, bool none_will_do)
{
    if (!a->len || !b->len)
        return none_will_do || a->len == b->len;
    for (size_t i = 1; i <= MIN(a->len, b->len); i++)
        if (!str_eq(a->items[a->len - i], b->items[b->len - i]))
            return false;
    return true;
}

static void keep_relatives(Resources *candidates, const Resource *referrer, bool none_will_do)
{
    size_t kept = 0;
    if (candidates->len < 2)
        return;
    VEC_EACH (r, candidates)
        if (end_alike(&(*r)->prefixes, &referrer->prefixes, none_will_do) &&
            end_alike(&(*r)->suffixes, &referrer->suffixes, none_will_do))
            candidates->items[kept++] = *r;
    candidates->len = kept;
}

static Resources find_candidates(Renamer *n, const FieldSpec *spec, Str name, const Node *namespace)
{
    const Resources *named = map_get(&n->by_earlier_name, name);
    Resources candidates = {0};
    if (!named)
        return candidates;
    bool by_first = namespace && was_a_first_namespace(n, node_text(namespace));
    tree_spend(named->len);
    VEC_EACH (r, named) {
        const ResourceId *id = by_first ? resource_first_id(*r) : &(*r)->id;
        bool is_there = !namespace || str_eq(id_namespace(id), node_text(namespace));
        if (is_there && could_be_meant(n, spec, *r))
            VEC_PUSH(n->layer->arena, &candidates, *r);
    }
    keep_relatives(&candidates, n->referrer, true);
    keep_relatives(&candidates, n->referrer, false);
    return candidates;
}

/* `field` is a name, or a map with `name` and perhaps `namespace`. */
static bool rename_one(Renamer *n, const FieldSpec *spec, Node *field)
{
    bool is_map = node_is_map(field);
    Node *name = is_map ? tree_get(field, "name") : field;
    if (is_map && !name)
        return refuse(n->layer, field->span, "Kustomize needs a `name` in this reference");
    Resources candidates = find_candidates(n, spec, node_text(name), node_get(field, "namespace"));
    if (!candidates.len)
        return true;
    const Resource *meant = candidates.items[0];
    VEC_EACH (other, &candidates) {
        bool same_place = !is_map || str_eq((*other)->id.namespace, meant->id.namespace);
        if (!same_place || !str_eq((*other)->id.name, meant->id.name))
            return refuse(n->layer, name->span,
                          "several objects of the build had this name, and Kustomize cannot tell "
                          "which is meant");
    }
    *name = tree_string(meant->id.name, name->span);
    bool moves = !str_eq(node_text_at(field, "namespace"), meant->id.namespace);
    if (is_map && meant->id.namespace.len && moves)
        tree_set(
            n->layer->arena, field, S("namespace"),
            tree_string(meant->id.namespace, node_at(&meant->root, "metadata.namespace")->span));
    return true;
}

static bool rename_field(FieldVisit *visit, Node *field)
{
    if (!node_is_list(field))
        return rename_one(visit->data, visit->spec, field);
    TREE_EACH_ITEM (item, field)
        if (!rename_one(visit->data, visit->spec, item))
            return false;
    return true;
}

static void focus(Renamer *n, Resource *referrer)
{
    const Node *subjects = node_get(&referrer->root, "subjects");
    n->referrer = referrer;
    n->subject_namespaces = (Map){0};
    if (!str_is(referrer->id.kind, "RoleBinding"))
        return;
    NODE_EACH_ITEM (subject, subjects)
        if (str_is(node_text_at(subject, "kind"), "ServiceAccount") &&
            node_get(subject, "namespace"))
            map_add(n->layer->arena, &n->subject_namespaces, node_text_at(subject, "namespace"));
}

bool rename_references(Layer *l)
{
    Renamer renamer = {l};
    VEC_EACH (r, &l->pile->resources) {
        file_under(l->arena, &renamer.by_first_namespace, id_namespace(resource_first_id(*r)), *r);
        VEC_EACH (id, &(*r)->earlier)
            file_under(l->arena, &renamer.by_earlier_name, id->name, *r);
    }
    if (!renamer.by_earlier_name.len)
        return true;
    FieldSpecs specs = configure_fields(l, SPECS_REFERENCES);
    bool ok = true;
    VEC_EACH (r, &l->pile->resources) {
        focus(&renamer, *r);
        ok &= configure_visit(l, *r, &specs, &(FieldVisit){rename_field, &renamer});
    }
    return ok;
}
