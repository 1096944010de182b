/* A rule pack: it is refused with a place, or its components can be tried on a container. */
#include "cluster/packs/format.h"
#include "cluster/packs/recognise.h"
#include "tests/fuzz/harness.h"

static void fuzz(Arena *a, Str input)
{
    Report report = {.arena = a};
    RecordError error;
    const Source *source = source_new(a, S("pack.yaml"), input);
    const Pack *pack = pack_read(a, source, &error);
    if (!pack ||
        !pack_check_references(a, packs_load(a, &(StrVec){0}, &report), pack, source, &error)) {
        require(error.message.len && record_error_place(a, &error).len);
        return;
    }
    Container container = {.image = S("registry.example/acme/plugin:v1.2")};
    Program program = {
        .container = &container, .repository = S("registry.example/acme/plugin"), .tag = S("v1.2")};
    VEC_EACH (component, &pack->components)
        program_meets(&program, &component->condition);
}
