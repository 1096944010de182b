/* A whole document read from indentation alone: its lines, their nesting, and how evenly they are
 * laid out. */
#ifndef PREFLIGHT_SYNTAX_YAML_OUTLINE_H
#define PREFLIGHT_SYNTAX_YAML_OUTLINE_H

#include "base/core/source.h"
#include "syntax/yaml/nesting.h"

typedef struct {
    Span span; /* without the line ending */
    YamlLine yaml;
    bool text; /* inside a block scalar */
} OutlineLine;

/* A document's lines, without blank ones and comments. */
typedef VEC(OutlineLine) OutlineLines;

typedef VEC(YamlLevel) Levels;

OutlineLines outline_read(Arena *a, Span document);
/* The line that holds `offset`, else the last one before it. `lines` is not empty. */
size_t outline_find(const OutlineLines *lines, uint32_t offset);
/* The maps and lists that are open just above `line`, outermost first. */
Levels outline_levels(Arena *a, const OutlineLines *lines, size_t line);
/* How many nested blocks break the document's most common indentation step. */
size_t outline_count_odd_steps(Arena *a, Span document);
/* How many lists break the document's habit: to stand at the column of their key, or deeper. */
size_t outline_count_odd_lists(Arena *a, Span document);
/* How many blocks end in a key with no value. */
size_t outline_count_bare_ends(Arena *a, Span document);

#endif
