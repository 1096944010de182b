/* Patterns, with a replacement and a text: one to a line. */
#include "base/guard.h"
#include "regex/regex.h"

typedef struct {
    Arena arena;
    Str text;
} Trial;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void search(void *argument)
{
    Trial *trial = argument;
    Arena *a = &trial->arena;
    Str pattern, replacement, text, result;
    StrVec pieces;

    str_cut(trial->text, '\n', &pattern, &text);
    str_cut(text, '\n', &replacement, &text);
    const Regex *regex = regex_compile(a, pattern, &result);
    if (!regex || regex_match(regex, text) == REGEX_OVER_LIMIT)
        return;
    if (regex_replace(a, regex, text, replacement, true, &result))
        regex_split(a, regex, text, -1, &pieces);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Trial trial = {.arena.limit = 32 << 20, .text = {(const char *)data, size}};
    GuardFailure failure;

    guard_run(search, &trial, &failure);
    arena_release(&trial.arena);
    return 0;
}
