/* Between a string and its pieces. */
#include "base/core/utf8.h"
#include "template/sprig/family.h"

/* At most `most` pieces, or all when it is negative. An empty separator gives the characters. */
static StrVec split_pieces(Call *call, Str rest, Str separator, int64_t most)
{
    StrVec pieces = {0};
    uint32_t rune;

    while (most != 0 && (separator.len > 0 || rest.len > 0)) {
        size_t end = separator.len ? str_find(rest, separator) : utf8_decode(rest, &rune);
        if ((int64_t)pieces.len + 1 == most)
            end = STR_NONE;
        funcs_check_items(call, pieces.len + 1);
        call_spend(call, 8);
        VEC_PUSH(call->arena, &pieces, str_slice(rest, 0, end));
        if (end == STR_NONE)
            break;
        rest = str_drop(rest, end + separator.len);
    }
    return pieces;
}

static Value numbered_map(Arena *a, StrVec pieces)
{
    ValueMap *map = value_map_new(a, pieces.len);

    for (size_t i = 0; i < pieces.len; i++)
        value_map_put(a, map, str_format(a, "_%zu", i), value_string(pieces.items[i]));
    return value_map(&go_string_map, map);
}

static Value split(Call *call)
{
    return numbered_map(call->arena, split_pieces(call, arg_str(call, 1), arg_str(call, 0), -1));
}

static Value split_n(Call *call)
{
    return numbered_map(call->arena,
                        split_pieces(call, arg_str(call, 2), arg_str(call, 0), arg_int(call, 1)));
}

static Value split_list(Call *call)
{
    StrVec pieces = split_pieces(call, arg_str(call, 1), arg_str(call, 0), -1);

    return funcs_string_list(call->arena, &pieces);
}

static Value join(Call *call)
{
    ListBuilder pieces = funcs_to_strings(call->arena, call->args[1]);
    Buf out = {.arena = call->arena};

    call_spend(call, 2 * pieces.len);
    for (size_t i = 0; i < pieces.len; i++) {
        if (i > 0)
            buf_add(&out, arg_str(call, 0));
        buf_add(&out, value_str(pieces.items[i]));
        funcs_check_bytes(call, out.len, 1);
    }
    return value_string(buf_str(&out));
}

static const Function functions[] = {
    FUNCTION_THAT(TRAIT_EDITS, "join", join, &go_string, &go_any),
    FUNCTION("split", split, &go_string, &go_string),
    FUNCTION("splitList", split_list, &go_string, &go_string),
    FUNCTION("splitn", split_n, &go_string, &go_int, &go_string),
};

const FunctionTable funcs_split = FUNCTION_TABLE(functions);
