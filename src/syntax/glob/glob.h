/* Patterns with `*`, `?` and `[a-z]`. In each dialect, `*` and `?` stay within one name. */
#ifndef PREFLIGHT_SYNTAX_GLOB_GLOB_H
#define PREFLIGHT_SYNTAX_GLOB_GLOB_H

#include "base/core/str.h"

enum { GLOB_NESTING_LIMIT = 16 }; /* braces inside each other */

typedef enum {
    GLOB_IGNORE, /* .helmignore: `[^a]` negates */
    GLOB_FILES,  /* .Files.Glob: `[!a]` negates, `**` crosses slashes, `{a,b}` is either */
    GLOB_SHELL,  /* .gitignore, Dockerfiles and our config: both `[!a]` and `[^a]` negate */
} GlobDialect;

typedef enum { GLOB_MISMATCH, GLOB_MATCH, GLOB_MALFORMED } GlobResult;

/* Takes time in proportion to the two lengths multiplied, which is charged as effort. */
GlobResult glob_match(GlobDialect dialect, Str pattern, Str name);
/* Each path that a list of patterns is held against earns this much effort. */
enum { GLOB_ALLOWANCE = 10000 };

/* GLOB_SHELL, where a name `**` stands for any number of names (at least one at the end).
 * A malformed pattern matches nothing. */
bool glob_match_path(Str pattern, Str path);

/* Only `*` is special, and it stands for any text, slashes too. */
bool glob_match_stars(Str pattern, Str text);

#endif
