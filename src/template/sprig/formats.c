/* YAML, JSON and TOML in and out. Helm's own forms never fail: a writer gives "" and a reader puts
 * the message in its result. */
#include "template/engine/round_trip.h"
#include "template/marshal/codec.h"
#include "template/sprig/family.h"

/* What writing and reading count for against the step budget. */
enum { BYTES_PER_STEP = 2, SETUP_STEPS = 50 };

/* The `must` forms fail where the others hide the error. */
static Value written(Call *call, bool ok, bool must, Str text)
{
    call_spend(call, SETUP_STEPS + text.len / BYTES_PER_STEP);
    if (!ok && must)
        return call_fail(call, "%.*s", STR_ARG(text));
    return value_string(ok ? text : S(""));
}

static Value write_yaml(Call *call, bool (*write)(Arena *, Value, Str *, Str *), bool must)
{
    Str text;
    bool ok = write(call->arena, call->args[0], &text, &text);

    return written(call, ok, must, str_strip_suffix(text, S("\n")));
}

static Value to_yaml(Call *call)
{
    return write_yaml(call, codec_to_yaml, false);
}

static Value must_to_yaml(Call *call)
{
    return write_yaml(call, codec_to_yaml, true);
}

static Value to_yaml_pretty(Call *call)
{
    return write_yaml(call, codec_to_yaml_pretty, false);
}

static Value write_json(Call *call, CodecJsonStyle style, bool must)
{
    Str text;
    bool ok = codec_to_json(call->arena, call->args[0], style, &text, &text);

    return written(call, ok, must, text);
}

static Value to_json(Call *call)
{
    return write_json(call, CODEC_JSON_COMPACT, false);
}

static Value must_to_json(Call *call)
{
    return write_json(call, CODEC_JSON_COMPACT, true);
}

static Value to_pretty_json(Call *call)
{
    return write_json(call, CODEC_JSON_INDENTED, false);
}

static Value must_to_pretty_json(Call *call)
{
    return write_json(call, CODEC_JSON_INDENTED, true);
}

static Value to_raw_json(Call *call)
{
    return write_json(call, CODEC_JSON_RAW, true);
}

/* Plain toToml gives the message in place of the document. */
static Value write_toml(Call *call, bool must)
{
    Str text;

    if (call->args[0].kind == VALUE_NIL)
        return call_fail(call, "reflect: call of reflect.Value.Type on zero Value");
    bool ok = codec_to_toml(call->arena, call->args[0], call->helm_version, &text, &text);
    return written(call, ok || !must, must, text);
}

static Value to_toml(Call *call)
{
    return write_toml(call, false);
}

static Value must_to_toml(Call *call)
{
    return write_toml(call, true);
}

static Str text_to_read(Call *call)
{
    call_spend(call, SETUP_STEPS + call->args[0].len / BYTES_PER_STEP);
    return arg_str(call, 0);
}

/* {Error: message} or [message]. */
static Value error_result(Arena *a, const GoType *type, Str message)
{
    Value text = value_string(message);

    if (type == &go_list)
        return value_list(type, arena_copy(a, &text, sizeof text), 1);
    ValueMap *map = value_map_new(a, 1);
    value_map_put(a, map, S("Error"), text);
    return value_map(type, map);
}

static Value expect_type(Arena *a, Value value, const GoType *type, const char *context)
{
    static const char *const json_names[] = {[VALUE_BOOL] = "bool",
                                             [VALUE_FLOAT] = "number",
                                             [VALUE_STRING] = "string",
                                             [VALUE_LIST] = "array",
                                             [VALUE_MAP] = "object"};
    if (value.type == type)
        return value;
    return error_result(a, type,
                        str_format(a, "%sjson: cannot unmarshal %s into Go value of type %s",
                                   context, json_names[value.kind], type->name));
}

static Value read_yaml(Call *call, const GoType *type)
{
    Arena *a = call->arena;
    Value value;
    Str error;

    if (!codec_from_yaml_with(call->memo, a, text_to_read(call), &value, &error))
        return error_result(a, type, str_concat(a, S("error converting YAML to JSON: "), error));
    if (value.kind == VALUE_NIL)
        return type == &go_map ? value_map(type, value_map_new(a, 0)) : value_list(type, NULL, 0);
    value = round_trip_restore(call->args[0], value);
    return expect_type(a, value, type, "error unmarshaling JSON: while decoding JSON: ");
}

static Value from_yaml(Call *call)
{
    return read_yaml(call, &go_map);
}

static Value from_yaml_array(Call *call)
{
    return read_yaml(call, &go_list);
}

static Value read_json(Call *call, const GoType *type)
{
    Value value;
    Str error;

    if (!codec_from_json(call->arena, text_to_read(call), &value, &error))
        return error_result(call->arena, type, error);
    value = round_trip_restore(call->args[0], value);
    return value.kind == VALUE_NIL ? value_zero(call->arena, type)
                                   : expect_type(call->arena, value, type, "");
}

static Value from_json(Call *call)
{
    return read_json(call, &go_map);
}

static Value from_json_array(Call *call)
{
    return read_json(call, &go_list);
}

static Value must_from_json(Call *call)
{
    Value value;
    Str error;

    if (!codec_from_json(call->arena, text_to_read(call), &value, &error))
        return call_fail(call, "%.*s", STR_ARG(error));
    return round_trip_restore(call->args[0], value);
}

static Value from_toml(Call *call)
{
    Value value;
    Str error;

    if (!codec_from_toml(call->arena, text_to_read(call), call->helm_version, &value, &error))
        return error_result(call->arena, &go_map, error);
    return value;
}

static const Function functions[] = {
    FUNCTION("fromJson", from_json, &go_string),
    FUNCTION("fromJsonArray", from_json_array, &go_string),
    FUNCTION("fromToml", from_toml, &go_string),
    FUNCTION("fromYaml", from_yaml, &go_string),
    FUNCTION("fromYamlArray", from_yaml_array, &go_string),
    FUNCTION("mustFromJson", must_from_json, &go_string),
    FUNCTION_THAT(TRAIT_DUMPS | TRAIT_ONE_LINE, "mustToJson", must_to_json, &go_any),
    FUNCTION_THAT(TRAIT_DUMPS, "mustToPrettyJson", must_to_pretty_json, &go_any),
    FUNCTION_THAT(TRAIT_DUMPS | TRAIT_ONE_LINE, "mustToRawJson", to_raw_json, &go_any),
    FUNCTION_THAT(TRAIT_DUMPS | TRAIT_ONE_LINE, "toJson", to_json, &go_any),
    FUNCTION_THAT(TRAIT_DUMPS, "toPrettyJson", to_pretty_json, &go_any),
    FUNCTION_THAT(TRAIT_DUMPS | TRAIT_ONE_LINE, "toRawJson", to_raw_json, &go_any),
    FUNCTION_THAT(TRAIT_EDITS, "toToml", to_toml, &go_any),
    FUNCTION_THAT(TRAIT_DUMPS | TRAIT_YAML_BLOCK, "toYaml", to_yaml, &go_any),
    FUNCTION_THAT(TRAIT_DUMPS | TRAIT_YAML_BLOCK, "toYamlPretty", to_yaml_pretty, &go_any),
};

static const Function helm4_functions[] = {
    FUNCTION("mustToToml", must_to_toml, &go_any),
    FUNCTION_THAT(TRAIT_DUMPS | TRAIT_YAML_BLOCK, "mustToYaml", must_to_yaml, &go_any),
};

const FunctionTable funcs_formats = FUNCTION_TABLE(functions);
const FunctionTable funcs_formats_helm4 = FUNCTION_TABLE(helm4_functions);
