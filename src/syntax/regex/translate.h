/* From Go's regular expression syntax to a PCRE2 pattern that means the same. */
#ifndef PREFLIGHT_SYNTAX_REGEX_TRANSLATE_H
#define PREFLIGHT_SYNTAX_REGEX_TRANSLATE_H

#include "base/core/str.h"

typedef struct {
    Str pattern;
    StrVec group_names; /* one for each group, empty when unnamed; views into the input */
} Translation;

/* On false, `*error` is the message that Go gives for `pattern`. */
bool regex_translate(Arena *a, Str pattern, Translation *out, Str *error);

#endif
