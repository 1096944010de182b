/* Fields as the API server's validation sees them, for the checks that relate several. */
#ifndef PREFLIGHT_LINT_SCHEMA_FIELDS_H
#define PREFLIGHT_LINT_SCHEMA_FIELDS_H

#include "kube/names.h"
#include "lint/schema/rules.h"

/* Go cannot tell an absent string or list from an empty one. An empty map is set. */
static inline bool field_is_set(const Node *n)
{
    return !node_is_null(n) && (n->len > 0 || (n->kind != NODE_STRING && n->kind != NODE_LIST));
}

/* 0 unless it is a whole number. */
static inline int64_t field_int(const Node *map, const char *path)
{
    int64_t number = 0;
    node_int(node_at(map, path), &number);
    return number;
}

/* The text at `path`, or the default that the server gives it. */
static inline Str field_text_or(const Node *map, const char *path, const char *fallback)
{
    Str text = node_text_at(map, path);
    return text.len ? text : str_from(fallback);
}

/* A patch leaves fields out, and the server has already accepted what was read back from it. */
static inline bool object_is_new_and_whole(const Object *object)
{
    return !object->partial && !object->live;
}

bool field_is_false(const Node *n);
/* Whether a list holds this text. */
bool field_lists(const Node *list, const char *text);

/* Where to report a node: a scalar itself, the first key of a map. */
Span field_span(const Node *n);
/* The key at `path`, or the deepest key on the way to it. `map` must not be NULL. */
Span field_key_span(const Node *map, const char *path);

/* Marks a report as one that something is missing. */
static inline Diag *as_absence(Diag *d)
{
    d->is_absence = true;
    return d;
}

static inline Diag *with_help(Diag *d, const char *help)
{
    d->help = str_from(help);
    return d;
}

/* Reports "`path` is required `when`" unless it is set and not empty, which is the result. */
bool field_require(Lint *lint, const Node *map, const char *path, const char *when);
/* Reports "`path` cannot be set `when`" if it is set. */
void field_forbid(Lint *lint, const Node *map, const char *path, const char *when);

/* Reports "`value` is not valid `as`: it ..." unless the node is unset or has the format. */
void field_check_format(Lint *lint, const Node *n, Format format, const char *as);

/* invalid_label.c: whether the operator of each matchExpressions item suits its values. */
void label_check_expressions(Lint *lint, const Node *expressions);

/* Nodes by name. The few that most lists have need no allocation. Start with `Names n = {0};`. */
enum { NAMES_INLINE = 12 };
typedef struct {
    size_t count;
    Str names[NAMES_INLINE];
    const Node *nodes[NAMES_INLINE];
    Map more;
} Names;

const Node *names_get(const Names *names, Str name);
/* Returns the node that already has the name, if one does. */
const Node *names_add(Arena *a, Names *names, Str name, const Node *node);
/* Adds each item of `list` under the text at its `path`. */
void names_add_items(Arena *a, Names *names, const Node *list, const char *path);
/* The name nearest to a mistyped one; may be empty. */
Str names_nearest(const Names *names, Str wanted);

#endif
