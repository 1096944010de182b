/* Objects as CEL sees them: not as they were written, but as the API server has them by then. */
#ifndef PREFLIGHT_KUBE_CEL_VIEW_H
#define PREFLIGHT_KUBE_CEL_VIEW_H

#include "kube/object.h"
#include "syntax/cel/value.h"

#define VIEW_SERVER_DEFAULT "a value that the server fills in"
#define VIEW_KEPT_FIELD "a field of the cluster's object that the update may keep"
#define VIEW_NOT_IN_SNAPSHOT "a field that a snapshot does not keep"

typedef struct {
    Arena *arena;
    /* For a message that is printed: each scalar that this marks reads `***`. May be NULL. */
    bool (*hides)(Arena *scratch, const Node *scalar);
    bool is_written; /* it is the input, so its values get origins, and may be placeholders */
    bool is_typed;   /* as a CRD's rules see it; a policy sees plain JSON */
    Str why_open; /* if not empty, view_custom takes each map to have fields that we do not see */
    bool is_pod;  /* admission adds to a pod, but not to a template */
    bool has_limit_range; /* one may give its containers resources */
} View;

/* In each of these, `live` is the same part of the object that is being updated, or NULL. What
 * only `live` has may be kept or removed, so it is unknown. */

/* Pruned and defaulted by a CRD's `schema`. With no schema, it is taken as it is. */
CelValue view_custom(const View *view, const Node *node, const Node *schema);
/* The same for a whole resource that is sent. A `status` that is a subresource is not taken. */
CelValue view_resource(const View *view, const Node *root, const Node *schema, bool drops_status,
                       const Node *live);
/* Decoded into Go's types, defaulted and encoded again. `node` may be NULL for an empty struct. */
CelValue view_builtin(const View *view, const Node *node, Schema schema, const Node *live);

/* Whether the object came from a snapshot and not from `kubectl get`. */
bool view_is_extract(const Object *object);

/* The map under a key of a view that was just made, for the caller to add to. One is made if the
 * key holds none. */
CelMap *view_child(Arena *a, CelValue parent, const char *key);

/* The list under `key` may get more items, which have none but these `fields`. */
void view_may_add_item(Arena *a, CelValue owner, const char *key, Str fields);
/* The list or the map may get any items or keys. */
void view_leave_open(CelValue value, Str why);

/* For the two walks. */
CelValue view_scalar(const View *view, const Node *node);
/* A map or a list is pointed at by its key. */
void view_put(const View *view, CelMap *map, const Pair *pair, CelValue value);
void view_doubt_live_fields(const View *view, CelMap *map, const Node *live);

#endif
