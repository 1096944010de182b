/* The two pattern languages of a chart. In both, `*` and `?` stay within one name. */
#ifndef PREFLIGHT_SYNTAX_GLOB_GLOB_H
#define PREFLIGHT_SYNTAX_GLOB_GLOB_H

#include "base/core/str.h"

enum { GLOB_NESTING_LIMIT = 16 }; /* braces inside each other */

typedef enum {
    GLOB_IGNORE, /* .helmignore: `[^a]` negates */
    GLOB_FILES,  /* .Files.Glob: `[!a]` negates, `**` crosses slashes, `{a,b}` is either */
} GlobDialect;

typedef enum { GLOB_MISMATCH, GLOB_MATCH, GLOB_MALFORMED } GlobResult;

/* Takes time in proportion to the two lengths multiplied, and leaves nothing in `scratch`. */
GlobResult glob_match(Arena *scratch, GlobDialect dialect, Str pattern, Str name);

#endif
