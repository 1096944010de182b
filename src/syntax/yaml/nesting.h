/* Which keys and list items are open at a line of YAML, read from indentation alone. It is for
 * text that cannot be parsed: a broken document, or a template. */
#ifndef PREFLIGHT_SYNTAX_YAML_NESTING_H
#define PREFLIGHT_SYNTAX_YAML_NESTING_H

#include "syntax/yaml/line.h"

/* An open key or list item. Levels never change, so a pointer to one keeps a place in the text.
 * NULL is the top of a document. */
typedef struct YamlLevel {
    const struct YamlLevel *outer;
    Str key; /* a copy; empty for an item */
    bool is_item;
    bool has_value;  /* on the key's own line */
    bool opens_text; /* a block scalar */
    size_t column;
    size_t line;       /* as the caller numbers them */
    size_t first_line; /* of the first entry of the same map or list */
} YamlLevel;

/* The innermost level once `line` has closed what it is not inside, and opened its own dashes and
 * key. That is `last` if it has neither. Leave out the lines of block scalars. */
const YamlLevel *yaml_level_enter(Arena *a, const YamlLevel *last, const YamlLine *line,
                                  size_t number);

/* Whether a key, or an item, at `column` is inside the level. */
bool yaml_level_holds(const YamlLevel *level, size_t column, bool is_item);
/* The level that would hold a key, or an item, at `column`. */
const YamlLevel *yaml_level_parent(const YamlLevel *last, size_t column, bool of_item);

/* The innermost key at or above `level`; empty when there is none. */
Str yaml_level_key(const YamlLevel *level);

/* Follows the block scalars of a text. Start from {0}. */
typedef struct {
    size_t least_column; /* for a line of the open block scalar; 0 when none is open */
    bool has_lines;
} YamlText;

/* Whether the line is part of a block scalar. Pass each line in turn, except those that hold only
 * white space. */
bool yaml_text_takes(YamlText *text, const YamlLine *line);

#endif
