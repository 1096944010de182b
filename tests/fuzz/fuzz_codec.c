/* The JSON, YAML and TOML readers, and every writer on what they read. */
#include "template/marshal/codec.h"
#include "tests/fuzz/harness.h"

static void write_all(Arena *a, Value value)
{
    Str text, error;
    Value again;

    codec_to_yaml(a, value, &text, &error);
    codec_to_yaml_pretty(a, value, &text, &error);
    codec_to_toml(a, value, 3, &text, &error);
    if (codec_to_json(a, value, CODEC_JSON_INDENTED, &text, &error))
        require(codec_from_json(a, text, &again, &error));
}

static void fuzz(Arena *a, Str input)
{
    a->limit = 32 << 20;
    Str error;
    Value value = value_string(input);

    write_all(a, value);
    if (codec_from_json(a, input, &value, &error))
        write_all(a, value);
    for (int helm_version = 3; helm_version <= 4; helm_version++)
        if (codec_from_toml(a, input, helm_version, &value, &error))
            write_all(a, value);
    if (codec_from_yaml(a, input, &value, &error))
        write_all(a, value);
}
