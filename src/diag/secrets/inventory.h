/* What is secret in one input, gathered from its values, its templates and the Secrets that it
 * renders. Everything that is added is borrowed. */
#ifndef PREFLIGHT_DIAG_SECRETS_INVENTORY_H
#define PREFLIGHT_DIAG_SECRETS_INVENTORY_H

#include "diag/secrets/known.h"
#include "diag/secrets/marks.h"
#include "syntax/yaml/node.h"
#include "template/engine/value.h"

typedef VEC(const Source *) TemplateSources;

typedef struct {
    Arena *arena;
    KnownSecrets known;
    /* The rest is private. */
    TemplateSources templates;
    Map entries;         /* of the rendered Secrets */
    Map fields, helpers; /* that a template prints where a secret stands */
    Map written;         /* every string of the values */
    Map settings;        /* those that are secrets, each as `key: value` */
    Map helper_lines;    /* by file, a set */
    Map compared;
    bool has_compared;
} Inventory;

/* `shown` has the paths of the templates that will be quoted. */
Inventory inventory_new(Arena *a, TemplateSources templates, const Map *shown);
/* Appends a copy of each entry of a Secret, also decoded. */
void inventory_list_entries(Arena *a, const Node *secret, StrVec *entries);
/* Add all entries before any values. */
void inventory_add_entries(Inventory *inventory, const StrVec *entries);
void inventory_add_values(Inventory *inventory, Value values, bool are_defaults);
/* The strings of each `enum` in a values schema. Helm compares with them, so none is hidden. */
void inventory_add_choices(Inventory *inventory, Str schema);

/* What to hide of a string that is set for `key`. */
Marks inventory_judge(Inventory *inventory, Str key, Str text);
/* Whether a person wrote the string in the values, rather than the search making it up. */
bool inventory_is_written(const Inventory *inventory, Str text);
/* Whether a line of a values file or a helper is a secret because of where it is rendered. */
bool inventory_has_line(const Inventory *inventory, Str file, Str line);

#endif
