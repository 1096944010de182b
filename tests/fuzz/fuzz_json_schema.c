/* values.schema.json. The first line is the instance, the rest the schema. */
#include <stdlib.h>

#include "codec/codec.h"
#include "jsonschema/jsonschema.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    Arena arena;
    Str text;
} Case;

static void run(void *context)
{
    Case *c = context;
    Str first, rest, why;
    Value instance;
    JsonFaults faults = {0};
    str_cut(c->text, '\n', &first, &rest);
    const JsonSchema *schema = json_schema_compile(&c->arena, rest, &why);
    if (schema && codec_from_json(&c->arena, first, &instance, &why) &&
        json_schema_validate(schema, &c->arena, instance, &faults) != (faults.len == 0))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Case c = {.arena.limit = 256 << 20, .text = {(const char *)data, size}};
    GuardFailure failure;
    guard_run(run, &c, &failure);
    arena_release(&c.arena);
    return 0;
}
