/* Functions on strings. Positions count characters, not bytes. */
#include "base/core/unicode.h"
#include "base/core/utf8.h"
#include "syntax/cel/function.h"

static CelValue out_of_range(void)
{
    return cel_error(S("index out of range"));
}

static size_t first_character(Str s)
{
    return utf8_decode(s, &(uint32_t){0});
}

/* The end of the text has a position too. STR_NONE beyond it. */
static size_t offset_of(Str s, int64_t position)
{
    size_t offset = 0;
    for (; position > 0 && offset < s.len; position--)
        offset += first_character(str_drop(s, offset));
    return position == 0 ? offset : STR_NONE;
}

static CelValue position_of(Str s, size_t offset)
{
    return cel_int(offset == STR_NONE ? -1 : (int64_t)utf8_length(str_slice(s, 0, offset)));
}

static CelValue contains(const CelCall *call)
{
    return cel_bool(str_contains(call->args[0].text, call->args[1].text));
}

static CelValue starts_with(const CelCall *call)
{
    return cel_bool(str_starts(call->args[0].text, call->args[1].text));
}

static CelValue ends_with(const CelCall *call)
{
    return cel_bool(str_ends(call->args[0].text, call->args[1].text));
}

static CelValue char_at(const CelCall *call)
{
    size_t offset = offset_of(call->args[0].text, call->args[1].integer);
    Str rest = str_drop(call->args[0].text, offset);
    if (offset == STR_NONE)
        return out_of_range();
    return cel_string(rest.len ? str_slice(rest, 0, first_character(rest)) : rest);
}

static CelValue index_of(const CelCall *call)
{
    Str text = call->args[0].text, wanted = call->args[1].text;
    int64_t position = call->count == 3 ? call->args[2].integer : 0;
    /* The server finds the empty string at any position, also at one outside the text. */
    if (!wanted.len)
        return cel_int(position);
    if (position < 0)
        return out_of_range();
    size_t start = MIN(offset_of(text, position), text.len);
    size_t found = str_find(str_drop(text, start), wanted);
    return position_of(text, found == STR_NONE ? found : start + found);
}

static CelValue last_index_of(const CelCall *call)
{
    Str text = call->args[0].text, wanted = call->args[1].text;
    if (!wanted.len)
        return call->count == 3 ? cel_int(call->args[2].integer) : position_of(text, text.len);
    if (call->count == 3 && call->args[2].integer < 0)
        return out_of_range();
    size_t start = call->count == 3 ? offset_of(text, call->args[2].integer) : text.len;
    if (call->count == 3 && start >= text.len)
        return cel_int(-1);
    for (size_t end = start + 1; end > 0 && cel_spend_on_text(call->run, wanted.len); end--)
        if (str_starts(str_drop(text, end - 1), wanted))
            return position_of(text, end - 1);
    return cel_int(-1);
}

static CelValue substring(const CelCall *call)
{
    Str text = call->args[0].text;
    size_t start = offset_of(text, call->args[1].integer);
    size_t end = call->count == 3 ? offset_of(text, call->args[2].integer) : text.len;
    return end == STR_NONE || start > end ? out_of_range()
                                          : cel_string(str_slice(text, start, end));
}

static CelValue lower_ascii(const CelCall *call)
{
    return cel_string(str_lower(call->arena, call->args[0].text));
}

static CelValue upper_ascii(const CelCall *call)
{
    Buf out = {.arena = call->arena};
    buf_add(&out, call->args[0].text);
    for (size_t i = 0; i < out.len; i++)
        if (out.ptr[i] >= 'a' && out.ptr[i] <= 'z')
            out.ptr[i] -= 'a' - 'A';
    return cel_string(buf_str(&out));
}

static CelValue trim(const CelCall *call)
{
    Str text = call->args[0].text;
    size_t start = STR_NONE, end = 0;
    for (size_t at = 0, size; at < text.len; at += size) {
        uint32_t rune;
        size = utf8_decode(str_drop(text, at), &rune);
        if (!unicode_is_space(rune)) {
            start = MIN(start, at);
            end = at + size;
        }
    }
    return cel_string(str_slice(text, start, end));
}

/* Cuts at the first `cuts` separators, or at all if that is negative. An empty separator stands
 * before and after each character. */
static StrVec cut(const CelCall *call, Str text, Str separator, int64_t cuts)
{
    StrVec pieces = {0};
    for (; cuts != 0 && cel_spend(call->run, 1); cuts -= cuts > 0) {
        size_t at = 0;
        if (separator.len)
            at = str_find(text, separator);
        else if (pieces.len)
            at = text.len ? first_character(text) : STR_NONE;
        if (at == STR_NONE)
            break;
        VEC_PUSH(call->arena, &pieces, str_slice(text, 0, at));
        text = str_drop(text, at + separator.len);
    }
    VEC_PUSH(call->arena, &pieces, text);
    return pieces;
}

static CelValue join_pieces(const CelCall *call, const StrVec *pieces, Str separator)
{
    VEC_EACH (piece, pieces)
        if (!cel_spend_on_text(call->run, piece->len + separator.len))
            return cel_over_budget();
    return cel_string(str_join(call->arena, pieces->items, pieces->len, separator));
}

static CelValue replace(const CelCall *call)
{
    int64_t most = call->count == 4 ? call->args[3].integer : -1;
    StrVec pieces = cut(call, call->args[0].text, call->args[1].text, most);
    return join_pieces(call, &pieces, call->args[2].text);
}

static CelValue split(const CelCall *call)
{
    Str separator = call->args[1].text;
    int64_t most = call->count == 3 ? MAX(call->args[2].integer, -1) : -1;
    StrVec pieces = {0};
    if (most != 0)
        pieces = cut(call, call->args[0].text, separator, separator.len ? most - 1 : most);
    /* Into characters: there is no empty piece at either end. */
    if (!separator.len && pieces.len) {
        pieces.items++;
        pieces.len--;
        pieces.len -= pieces.len && !pieces.items[pieces.len - 1].len;
    }
    return cel_list_of_strings(call->arena, &pieces);
}

static CelValue join(const CelCall *call)
{
    StrVec pieces = {0};
    VEC_EACH (item, call->args[0].list) {
        if (item->kind != CEL_STRING)
            return cel_is_fault(*item) ? *item : cel_no_overload();
        VEC_PUSH(call->arena, &pieces, item->text);
    }
    return join_pieces(call, &pieces, call->count == 2 ? call->args[1].text : S(""));
}

static CelValue quote(const CelCall *call)
{
    Str text = call->args[0].text;
    Buf out = {.arena = call->arena};
    buf_add_char(&out, '"');
    for (size_t i = 0; i < text.len; i++) {
        size_t escape = str_find_char(S("\a\b\f\n\r\t\v\\\""), text.ptr[i]);
        if (escape == STR_NONE)
            buf_add_char(&out, text.ptr[i]);
        else
            buf_printf(&out, "\\%c", "abfnrtv\\\""[escape]);
    }
    buf_add_char(&out, '"');
    return cel_string(buf_str(&out));
}

const CelFunction cel_strings[] = {
    {"contains", "s.s", contains},
    {"startsWith", "s.s", starts_with},
    {"endsWith", "s.s", ends_with},
    {"charAt", "s.i", char_at},
    {"indexOf", "s.s", index_of},
    {"indexOf", "s.si", index_of},
    {"lastIndexOf", "s.s", last_index_of},
    {"lastIndexOf", "s.si", last_index_of},
    {"substring", "s.i", substring},
    {"substring", "s.ii", substring},
    {"lowerAscii", "s.", lower_ascii},
    {"upperAscii", "s.", upper_ascii},
    {"trim", "s.", trim},
    {"replace", "s.ss", replace},
    {"replace", "s.ssi", replace},
    {"split", "s.s", split},
    {"split", "s.si", split},
    {"join", "l.", join},
    {"join", "l.s", join},
    {"strings.quote", "s", quote},
    {0},
};
