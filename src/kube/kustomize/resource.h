/* An object during a build, with the identities that it has had. */
#ifndef PREFLIGHT_KUBE_KUSTOMIZE_RESOURCE_H
#define PREFLIGHT_KUBE_KUSTOMIZE_RESOURCE_H

#include "syntax/yaml/node.h"

typedef struct {
    Str group, version, kind, name, namespace;
    bool is_built_in, is_cluster_wide; /* as far as Kustomize knows */
} ResourceId;

typedef struct {
    Node root;
    Span document;
    ResourceId id;
    VEC(ResourceId) earlier; /* the oldest first */
    StrVec prefixes, suffixes;
    VEC(const char *) linked; /* the texts of resource_link */
    bool is_generated, needs_hash, is_open;
    bool is_deleted, has_moved; /* until pile_settle has seen it */
} Resource;

typedef VEC(Resource *) Resources;

Resource *resource_new(Arena *a, Node root);
/* Reads `id` from the tree again. */
void resource_refresh(Resource *r);
/* Keeps `id` among the earlier ones, by which references and patches still find the object. */
void resource_remember(Arena *a, Resource *r);
const ResourceId *resource_first_id(const Resource *r);
/* Whether one of its identities, present or earlier, passes id_is_selected. */
bool resource_is_selected(const Resource *r, const ResourceId *selector);

Node *resource_metadata(Arena *a, Resource *r);
/* Makes each of its `labels` or `annotations` a string, and drops that map if it is empty. */
void resource_spell_out(Arena *a, Resource *r, const char *key);
/* Kustomize puts one and the same node wherever a setting adds a label or annotation to an object.
 * So a later change to the label in `metadata` changes it in the selector too. This gives a string
 * that acts so, until a JSON patch, if it is only ever changed by resource_overwrite. */
Node resource_link(Arena *a, Resource *r, Str text, Span at);
void resource_overwrite(Arena *a, Resource *r, Node *field, Node value);

/* "Deployment/web", as it was first written. */
Str resource_title(Arena *a, const Resource *r);
/* Its name, as written. */
Span resource_span(const Resource *r);

/* `kind` must be set already. */
void id_set_api_version(ResourceId *id, Str api_version);
/* From the keys `group`, `version`, `kind`, `name` and `namespace`. */
ResourceId id_from_selector(const Node *selector);
/* `default` where none is written, and a word that no namespace is for a cluster-wide object. */
Str id_namespace(const ResourceId *id);
bool id_equal(const ResourceId *a, const ResourceId *b);
/* The parts of `selector` that are not empty must be equal. */
bool id_is_selected(const ResourceId *id, const ResourceId *selector);

#endif
