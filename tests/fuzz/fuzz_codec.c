/* The JSON, YAML and TOML readers, and every writer on what they read. */
#include "base/guard.h"
#include "codec/codec.h"

typedef struct {
    Arena arena;
    Str text;
} Trial;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void write_all(Arena *a, Value value)
{
    Str text, error;
    Value again;

    codec_to_yaml(a, value, &text, &error);
    codec_to_yaml_pretty(a, value, &text, &error);
    codec_to_toml(a, value, 3, &text, &error);
    if (codec_to_json(a, value, CODEC_JSON_INDENTED, &text, &error) &&
        !codec_from_json(a, text, &again, &error))
        __builtin_trap();
}

static void read_all(void *argument)
{
    Trial *trial = argument;
    Arena *a = &trial->arena;
    Str error;
    Value value = value_string(trial->text);

    write_all(a, value);
    if (codec_from_json(a, trial->text, &value, &error))
        write_all(a, value);
    for (int helm_version = 3; helm_version <= 4; helm_version++)
        if (codec_from_toml(a, trial->text, helm_version, &value, &error))
            write_all(a, value);
    if (codec_from_yaml(a, trial->text, &value, &error))
        write_all(a, value);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Trial trial = {.arena.limit = 32 << 20, .text = {(const char *)data, size}};
    GuardFailure failure;

    guard_run(read_all, &trial, &failure);
    arena_release(&trial.arena);
    return 0;
}
