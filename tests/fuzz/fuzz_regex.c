/* Patterns, with a replacement and a text: one to a line. */
#include "syntax/regex/regex.h"
#include "tests/fuzz/harness.h"

static void fuzz(Arena *a, Str input)
{
    a->limit = 32 << 20;
    Str pattern, replacement, text, result;
    StrVec pieces;

    str_cut(input, '\n', &pattern, &text);
    str_cut(text, '\n', &replacement, &text);
    const Regex *regex = regex_compile(a, pattern, &result);
    if (!regex || regex_match(regex, text) == REGEX_OVER_LIMIT)
        return;
    if (regex_replace(a, regex, text, replacement, true, &result))
        regex_split(a, regex, text, -1, &pieces);
}
