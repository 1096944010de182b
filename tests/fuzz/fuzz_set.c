/* The --set flags, one argument a line. Not --set-file, which opens what it is told to. */
#include "helm/set.h"
#include "helm/values.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    Arena arena;
    Str text;
} Case;

static void run(void *context)
{
    static const SetKind kinds[] = {SET_TYPED, SET_STRING, SET_JSON, SET_LITERAL};
    Case *c = context;
    HelmError error;
    for (size_t i = 0; i < COUNT(kinds); i++) {
        Value values = values_empty(&c->arena);
        for (Str rest = c->text, line; str_next_line(&rest, &line);)
            if (kinds[i] == SET_JSON && str_starts(line, S("{")))
                set_merge_json(&c->arena, line, &values, &error);
            else
                set_apply(&c->arena, kinds[i], line, values, &error);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Case c = {.arena.limit = 256 << 20, .text = {(const char *)data, size}};
    GuardFailure failure;
    guard_run(run, &c, &failure);
    arena_release(&c.arena);
    return 0;
}
