/* Quotes, escapes and variables, in a Dockerfile's own words and in the shell's. */
#ifndef PREFLIGHT_IMAGE_DOCKERFILE_WORDS_H
#define PREFLIGHT_IMAGE_DOCKERFILE_WORDS_H

#include "base/core/map.h"

/* Stands in expanded text for a part that cannot be known, such as a variable of the base image. */
#define UNKNOWN_TEXT S("\x01")

/* A deeper or longer expansion is unknown. */
enum { EXPANSION_DEPTH_LIMIT = 32, EXPANSION_SIZE_LIMIT = 64 << 10 };

static inline bool text_is_known(Str text)
{
    return !str_contains(text, UNKNOWN_TEXT);
}

typedef struct Variables {
    const struct Variables *outer;
    Map values;
} Variables;

void variables_set(Arena *a, Variables *variables, Str name, Str value);
/* An ARG with no default: the build may or may not give it a value. */
void variables_declare(Arena *a, Variables *variables, Str name);
/* False if it is not set, or only declared. */
bool variables_get(const Variables *variables, Str name, Str *value);

typedef struct {
    Arena *arena;
    const Variables *variables;
    char escape;
    bool is_shell; /* it has command substitution, and operators end a word */
} Expander;

/* All of `text`, as one value. */
Str words_expand(const Expander *expander, Str text);
/* Takes one word off `*rest`. An unquoted variable may make it several fields, or none. */
void words_take(const Expander *expander, Str *rest, StrVec *fields);
/* The same, as one value. */
Str words_take_value(const Expander *expander, Str *rest);

#endif
