/* One walk of an object beside its schema finds the faults of a dozen rules. walk_builtin.c
 * follows Go's decoding and the tables; walk_custom.c follows a JSON schema. */
#ifndef PREFLIGHT_LINT_SCHEMA_WALK_H
#define PREFLIGHT_LINT_SCHEMA_WALK_H

#include "kube/schema.h"
#include "lint/schema/fields.h"

enum {
    WALK_STEP_LIMIT = 50000000, /* comparisons of one object with its JSON schema */
    WALK_SEARCH_LIMIT = 50,     /* stray keys in one object whose right place is searched for */
    WALK_CHOICES_SHOWN = 8,
};

/* A node, and the way to it from the root. */
typedef struct Frame {
    const struct Frame *parent;
    const Pair *pair; /* NULL for the root and for a list's item */
    const Node *node;
    Schema schema;
} Frame;

typedef struct {
    Lint *lint;
    const Object *object;
    bool decode_only; /* the server reads this part and drops it: only keys and types matter */
    bool uncertain;   /* the target may know fields and values that the schema does not */
    bool outlined;    /* the schema is a pack's outline, and other releases have other fields */
    bool on_trial;    /* against one branch of a oneOf: a fault only sets `failed` */
    bool failed;
    size_t steps, searches;
    size_t first_diag; /* of this walk, in lint->diags */
    /* The last misplaced key, so that those that go with it make one finding. */
    const Node *moved_from;
    Str moved_to;
    Diag *moved;
    /* The length of lint->diags after a key that left its block behind; 0 if there is none. */
    size_t derailed_at;
} Walk;

/* Chooses the object's schema and walks it. */
void walk_object(Lint *lint, const Object *object);
/* Whether a field of this schema takes the node, apart from what is missing in it. */
bool walk_accepts(Lint *lint, Schema schema, const Node *node);
/* The CRD that the server will hold the object to, or NULL. */
const Object *walk_find_crd(const Lint *lint, const Object *object);
/* The object's kind in the cluster's own OpenAPI document, if the facts have that. */
Schema walk_cluster_schema(const Lint *lint, const Object *object);

void walk_builtin(Walk *w, const Frame *at);
void walk_custom(Walk *w, const Frame *at, bool keep_unknown, bool drops_status);

/* Unwinds past WALK_STEP_LIMIT. */
void walk_count_steps(Walk *w, size_t steps);

static inline Frame frame_of_pair(const Frame *parent, const Pair *pair, Schema schema)
{
    return (Frame){parent, pair, &pair->value, schema};
}

/* The path from the key of `top`, an ancestor: "containers[].resources". Empty for the root. */
Str frame_path(Arena *a, const Frame *at, const Frame *top);
/* For a sentence: "`ports`", "an item of `ports`", "the Deployment". */
Str walk_name(Walk *w, const Frame *at);

/* Reports that the node has the wrong type, or that its key or item is in the wrong place. */
void walk_wrong_type(Walk *w, const Frame *at);
/* `key` is in `map`, whose schema has no such field. */
void walk_unknown_key(Walk *w, const Frame *map, const Pair *key);
/* Rewords the help if `map` is Helm's top level, as from `toYaml .` under an `if`. */
void walk_help_with_top_level(Walk *w, Diag *d, const Node *map);
void walk_missing(Walk *w, const Frame *map, Str name);
void walk_bad_choice(Walk *w, const Frame *at, bool proven);
/* Reports a fault of the node's content. NULL on a trial. */
Diag *walk_bad_value(Walk *w, const Frame *at, const Check *check, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* misplaced_key.c. Each says whether it found a better place, and reported it. */
bool misplaced_in_struct(Walk *w, const Frame *map, const Pair *key, bool near_only);
/* The key is in a map that takes any key, such as `labels`. */
bool misplaced_in_free_map(Walk *w, const Frame *entry, bool proven);
bool misplaced_item(Walk *w, const Frame *item);
/* For an object with no schema: warns if a key at its top level has slipped out of `metadata`. */
void misplaced_at_top(Walk *w, const Frame *root, const Pair *key);

#endif
