/* Follows a byte back through the functions that reshape text. */
#include "template/engine/backtrack.h"
#include "template/engine/format.h"
#include "template/engine/function.h"

/* A byte of the padding counts as the first of its line. */
static bool through_indent(TextMemo *memo, const Value *args, bool leading_newline, Spot *spot)
{
    if (leading_newline && spot->offset == 0)
        return false;
    Str result = value_str(spot->value);
    size_t width = (size_t)args[0].as.i;
    size_t offset = MAX(spot->offset, str_line_start(result, spot->offset) + width);
    size_t lines = text_memo_line(memo, result, offset) + !leading_newline;
    *spot = (Spot){.value = args[1], .offset = offset - lines * width - leading_newline};
    return true;
}

static bool through_printf(Arena *arena, const Value *args, size_t count, Spot *spot)
{
    FormatPart part = format_locate(arena, value_str(args[0]), args + 1, count - 1, spot->offset);
    if (part.argument < 0)
        *spot = (Spot){.value = args[0], .offset = part.format_offset};
    else
        *spot = (Spot){.value = args[part.argument + 1], .offset = spot->offset - part.start};
    return true;
}

/* The result holds the pieces in order, with something between or around them. */
static bool through_pieces(Arena *arena, const Value *pieces, size_t count, Spot *spot)
{
    Str result = value_str(spot->value);
    size_t at = 0;
    for (size_t i = 0; i < count; i++) {
        Str piece = pieces[i].kind == VALUE_NIL ? S("") : format_value(arena, pieces[i]);
        size_t found = str_find(str_drop(result, at), piece);
        size_t start = found == STR_NONE ? at : at + found;
        at = start + piece.len;
        if (spot->offset < at || i + 1 == count) {
            *spot = (Spot){.value = pieces[i], .offset = MAX(spot->offset, start) - start};
            return true;
        }
    }
    return false;
}

/* The result is a part of `argument`, or has its lines with other characters. */
static bool through_edit(Value argument, Spot *spot)
{
    size_t offset = 0;
    if (argument.kind == VALUE_STRING && spot->value.kind == VALUE_STRING) {
        Str result = value_str(spot->value), rest = value_str(argument), line;
        size_t distance = (uintptr_t)result.ptr - (uintptr_t)rest.ptr;
        bool is_view = result.len <= rest.len && distance <= rest.len - result.len;
        offset = is_view ? distance : str_find(rest, result);
        if (offset != STR_NONE) {
            offset += spot->offset;
        } else {
            for (size_t n = str_count_char(str_slice(result, 0, spot->offset), '\n'); n > 0; n--)
                str_next(&rest, '\n', &line);
            size_t column = spot->offset - str_line_start(result, spot->offset);
            offset = argument.len - rest.len + MIN(column, str_find_char(rest, '\n'));
        }
    }
    *spot = (Spot){.value = argument, .offset = offset};
    return true;
}

bool backtrack_call(Arena *arena, TextMemo *memo, Spot *spot)
{
    const Lineage *call = spot->value.lineage;
    const Value *args = call->as.call.args;
    size_t count = call->as.call.count;
    if (call->as.call.result.lineage) {
        spot->value = call->as.call.result;
        return true;
    }
    if (!call->as.call.function || count == 0 || call->as.call.receiver)
        return false;
    const Function *function = call->as.call.function;
    Str name = str_from(function->name);
    Value last = args[count - 1];
    if (function_has(function, TRAIT_INDENTS))
        return through_indent(memo, args, function_has(function, TRAIT_STARTS_LINE), spot);
    if (function_has(function, TRAIT_DUMPS))
        return backtrack_dump(arena, memo, last, spot);
    if (function_has(function, TRAIT_PRINTS))
        return through_pieces(arena, args, count, spot);
    if (str_is(name, "printf"))
        return through_printf(arena, args, count, spot);
    if (str_is(name, "join") && last.kind == VALUE_LIST)
        return through_pieces(arena, last.as.items, last.len, spot);
    if (count == 3 && (str_starts(name, S("regexReplace")) || str_starts(name, S("mustRegexRepl"))))
        return through_edit(args[1], spot);
    return function_has(function, TRAIT_EDITS) && through_edit(last, spot);
}
