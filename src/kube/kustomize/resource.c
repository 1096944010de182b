/* Identities, compared as Kustomize compares them. */
#include "kube/kustomize/resource.h"

#include "kube/apis.h"
#include "kube/kustomize/tree.h"

/* Kustomize carries the API of this release, and takes any later kind for a custom resource. */
enum { SCHEMA_MINOR = 21 };

void id_set_api_version(ResourceId *id, Str api_version)
{
    if (!str_cut(api_version, '/', &id->group, &id->version)) {
        id->version = api_version;
        id->group = (Str){0};
    }
    KubeApi api;
    id->is_built_in = kube_api_find(api_version, id->kind, &api) && api.since <= SCHEMA_MINOR &&
                      api.removed > SCHEMA_MINOR && !str_contains(id->version, S("alpha"));
    id->is_cluster_wide = id->is_built_in && !api.namespaced;
}

void resource_refresh(Resource *r)
{
    ResourceId before = r->id;
    r->id = (ResourceId){.kind = node_text_at(&r->root, "kind"),
                         .name = node_text_at(&r->root, "metadata.name"),
                         .namespace = node_text_at(&r->root, "metadata.namespace")};
    id_set_api_version(&r->id, node_text_at(&r->root, "apiVersion"));
    r->has_moved |= before.kind.len && !id_equal(&before, &r->id);
}

Resource *resource_new(Arena *a, Node root)
{
    Resource *r = NEW(a, Resource);
    *r = (Resource){root, root.span};
    resource_refresh(r);
    return r;
}

void resource_remember(Arena *a, Resource *r)
{
    if (!r->earlier.len || !id_equal(&r->earlier.items[r->earlier.len - 1], &r->id))
        VEC_PUSH(a, &r->earlier, r->id);
}

const ResourceId *resource_first_id(const Resource *r)
{
    return r->earlier.len ? r->earlier.items : &r->id;
}

bool resource_is_selected(const Resource *r, const ResourceId *selector)
{
    tree_spend(1 + r->earlier.len);
    VEC_EACH (id, &r->earlier)
        if (id_is_selected(id, selector))
            return true;
    return id_is_selected(&r->id, selector);
}

Node *resource_metadata(Arena *a, Resource *r)
{
    Node *metadata = tree_get(&r->root, "metadata");
    if (node_is_map(metadata))
        return metadata;
    return tree_set(a, &r->root, S("metadata"), tree_empty(NODE_MAP, r->document));
}

Str resource_title(Arena *a, const Resource *r)
{
    const ResourceId *id = resource_first_id(r);
    return str_join(a, (Str[]){id->kind, id->name}, 2, S("/"));
}

Span resource_span(const Resource *r)
{
    const Node *name = node_at(&r->root, "metadata.name");
    return name ? name->span : r->document;
}

ResourceId id_from_selector(const Node *selector)
{
    return (ResourceId){node_text_at(selector, "group"), node_text_at(selector, "version"),
                        node_text_at(selector, "kind"), node_text_at(selector, "name"),
                        node_text_at(selector, "namespace")};
}

Str id_namespace(const ResourceId *id)
{
    return id->is_cluster_wide ? S("_non_namespaceable_") : str_or(id->namespace, S("default"));
}

bool id_equal(const ResourceId *a, const ResourceId *b)
{
    return str_eq(a->name, b->name) && str_eq(a->kind, b->kind) && str_eq(a->group, b->group) &&
           str_eq(a->version, b->version) && str_eq(id_namespace(a), id_namespace(b));
}

static bool allows(Str wanted, Str actual)
{
    return !wanted.len || str_eq(wanted, actual);
}

bool id_is_selected(const ResourceId *id, const ResourceId *selector)
{
    return allows(selector->kind, id->kind) && allows(selector->name, id->name) &&
           allows(selector->group, id->group) && allows(selector->version, id->version) &&
           allows(selector->namespace, id_namespace(id));
}

void resource_spell_out(Arena *a, Resource *r, const char *key)
{
    Node *metadata = resource_metadata(a, r), *map = tree_get(metadata, key);
    TREE_EACH_PAIR (pair, map) {
        Node *value = &pair->value;
        Str text = value->kind < NODE_LIST ? (Str){value->text, value->len} : S("");
        *value = tree_string(text, value->span);
    }
    if (!node_pair_at(map, 0))
        tree_remove(metadata, str_from(key));
}

Node resource_link(Arena *a, Resource *r, Str text, Span at)
{
    Node node = tree_string(text, at);
    node.text = str_cstr(a, text);
    VEC_PUSH(a, &r->linked, node.text);
    return node;
}

static void overwrite_all(Node *node, const char *text, const Node *value)
{
    tree_spend(1);
    if (node_is_scalar(node) && node->text == text)
        *node = *value;
    TREE_EACH_ITEM (item, node)
        overwrite_all(item, text, value);
    TREE_EACH_PAIR (pair, node)
        overwrite_all(&pair->value, text, value);
}

void resource_overwrite(Arena *a, Resource *r, Node *field, Node value)
{
    tree_spend(r->linked.len);
    for (size_t i = 0; node_is_scalar(field) && node_is_scalar(&value) && i < r->linked.len; i++) {
        if (r->linked.items[i] != field->text)
            continue;
        value.text = str_cstr(a, node_text(&value));
        overwrite_all(&r->root, field->text, &value);
        r->linked.items[i] = value.text;
        break;
    }
    *field = value;
}
