/* values.schema.json. The first line is the instance, the rest the schema. */
#include "helm/schema/jsonschema.h"
#include "template/marshal/codec.h"
#include "tests/fuzz/harness.h"

static void fuzz(Arena *a, Str input)
{
    Str first, rest, why;
    Value instance;
    JsonFaults faults = {0};
    str_cut(input, '\n', &first, &rest);
    const JsonSchema *schema = json_schema_compile(a, rest, &why);
    if (schema && codec_from_json(a, first, &instance, &why)) {
        bool valid = json_schema_validate(schema, a, instance, &faults);
        require(valid == (faults.len == 0));
    }
}
