/* A rule pack: it is refused with a place, or its components can be tried on a container. */
#include <stdlib.h>

#include "base/guard.h"
#include "pack/format.h"
#include "pack/recognise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    Arena arena;
    Str text;
} Case;

static void parse(void *context)
{
    Case *c = context;
    Arena *a = &c->arena;
    Report report = {.arena = a};
    RecordError error;
    const Source *source = source_new(a, S("pack.yaml"), c->text);
    const Pack *pack = pack_read(a, source, &error);
    if (!pack ||
        !pack_check_references(a, packs_load(a, &(StrVec){0}, &report), pack, source, &error)) {
        if (!error.message.len || !record_error_place(a, &error).len)
            abort();
        return;
    }
    Container container = {.image = S("registry.example/acme/plugin:v1.2")};
    Program program = {
        .container = &container, .repository = S("registry.example/acme/plugin"), .tag = S("v1.2")};
    VEC_EACH (component, &pack->components)
        program_meets(&program, &component->condition);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Case c = {.text = {(const char *)data, size}};
    GuardFailure failure;
    guard_run(parse, &c, &failure);
    arena_release(&c.arena);
    return 0;
}
