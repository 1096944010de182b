/* JSON to values. Templates see Go's verdicts and messages (fromJson puts them in its result),
 * and cJSON accepts more than Go does, so the grammar is read here. */
#include <math.h>
#include <stdlib.h>

#include "base/core/bytes.h"
#include "base/core/utf8.h"
#include "template/marshal/codec.h"

typedef struct {
    Arena *arena;
    Str text;
    size_t at;
    Str error;
} Reader;

static int peek(const Reader *r)
{
    return r->at < r->text.len ? (unsigned char)r->text.ptr[r->at] : -1;
}

static bool accept(Reader *r, char c)
{
    bool found = peek(r) == c;
    r->at += found;
    return found;
}

static int skip_space(Reader *r)
{
    while (accept(r, ' ') || accept(r, '\n') || accept(r, '\t') || accept(r, '\r'))
        ;
    return peek(r);
}

static Str quote_byte(Arena *a, int c)
{
    static const char special[] = "\a\b\f\n\r\t\v\\'", letters[] = "abfnrtv\\'";
    const char *found = memchr(special, c, sizeof special - 1);
    Buf out = {.arena = a};

    if (found)
        buf_printf(&out, "\\%c", letters[found - special]);
    else if (c < ' ' || c == 0x7F)
        buf_printf(&out, "\\x%02x", c);
    else if ((c >= 0x80 && c <= 0xA0) || c == 0xAD)
        buf_printf(&out, "\\u%04x", c);
    else
        utf8_append(&out, (uint32_t)c);
    return buf_str(&out);
}

/* Inside a number, word or escape, Go takes the end of the text for a space. */
static bool fail_in_token(Reader *r, const char *context)
{
    Str shown = quote_byte(r->arena, peek(r) < 0 ? ' ' : peek(r));

    r->error = str_format(r->arena, "invalid character '%.*s' %s", STR_ARG(shown), context);
    return false;
}

static bool fail(Reader *r, const char *context)
{
    if (peek(r) >= 0)
        return fail_in_token(r, context);
    r->error = S("unexpected end of JSON input");
    return false;
}

static bool read_word(Reader *r, const char *word)
{
    for (const char *c = word; *c; c++)
        if (!accept(r, *c))
            return fail_in_token(
                r, str_format(r->arena, "in literal %s (expecting '%c')", word, *c).ptr);
    return true;
}

static bool skip_digits(Reader *r)
{
    size_t start = r->at;

    while (char_is_digit(peek(r)))
        r->at++;
    return r->at > start;
}

static bool read_number(Reader *r, Value *out)
{
    size_t start = r->at;

    accept(r, '-');
    if (!accept(r, '0') && !skip_digits(r))
        return fail_in_token(r, "in numeric literal");
    if (accept(r, '.') && !skip_digits(r))
        return fail_in_token(r, "after decimal point in numeric literal");
    if (accept(r, 'e') || accept(r, 'E')) {
        if (!accept(r, '+'))
            accept(r, '-');
        if (!skip_digits(r))
            return fail_in_token(r, "in exponent of numeric literal");
    }
    const char *text = str_cstr(r->arena, str_slice(r->text, start, r->at));
    *out = value_float(strtod(text, NULL));
    if (isinf(out->as.f))
        r->error = str_format(
            r->arena, "json: cannot unmarshal number %s into Go value of type float64", text);
    return !isinf(out->as.f);
}

static bool read_code_unit(Reader *r, uint32_t *unit)
{
    *unit = 0;
    for (int i = 0; i < 4; i++, r->at++) {
        if (char_hex_value(peek(r)) < 0)
            return fail_in_token(r, "in \\u hexadecimal character escape");
        *unit = *unit * 16 + (uint32_t)char_hex_value(peek(r));
    }
    return true;
}

/* Half a surrogate pair reads as U+FFFD. */
static uint32_t complete_surrogate(Reader *r, uint32_t high)
{
    Reader ahead = *r;
    uint32_t low;

    if (high >= 0xDC00 || !accept(&ahead, '\\') || !accept(&ahead, 'u') ||
        !read_code_unit(&ahead, &low) || low < 0xDC00 || low > 0xDFFF)
        return UTF8_REPLACEMENT;
    *r = ahead;
    return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

static bool read_escape(Reader *r, uint32_t *rune)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";

    for (size_t i = 0; letters[i]; i++) {
        *rune = (uint32_t)meanings[i];
        if (accept(r, letters[i]))
            return true;
    }
    if (!accept(r, 'u'))
        return fail_in_token(r, "in string escape code");
    if (!read_code_unit(r, rune))
        return false;
    if (*rune >= 0xD800 && *rune <= 0xDFFF)
        *rune = complete_surrogate(r, *rune);
    return true;
}

/* Those that stand for themselves. */
static Str take_plain_bytes(Reader *r)
{
    Str rest = str_drop(r->text, r->at);
    size_t len = 0;
    for (; len + sizeof(Bytes) <= rest.len; len += sizeof(Bytes)) {
        Bytes bytes = bytes_at(rest.ptr + len);
        if (bytes_any((bytes < ' ') | (bytes == '"') | (bytes == '\\')))
            break;
    }
    while (len < rest.len && (int8_t)rest.ptr[len] >= ' ' && rest.ptr[len] != '"' &&
           rest.ptr[len] != '\\')
        len++;
    r->at += len;
    return str_slice(rest, 0, len);
}

static bool read_string(Reader *r, Str *out)
{
    Buf text = {.arena = r->arena};

    r->at++;
    *out = take_plain_bytes(r);
    if (accept(r, '"'))
        return true;
    for (buf_add(&text, *out); !accept(r, '"'); buf_add(&text, take_plain_bytes(r))) {
        uint32_t rune;
        if (peek(r) < ' ')
            return fail(r, "in string literal");
        if (!accept(r, '\\'))
            r->at += utf8_decode(str_drop(r->text, r->at), &rune);
        else if (!read_escape(r, &rune))
            return false;
        utf8_append(&text, rune);
    }
    *out = buf_str(&text);
    return true;
}

static bool read_value(Reader *r, Value *out, int depth);

static bool read_array(Reader *r, Value *out, int depth)
{
    ListBuilder items = {0};

    r->at++;
    if (skip_space(r) != ']') {
        do {
            Value item;
            if (!read_value(r, &item, depth + 1))
                return false;
            list_push(r->arena, &items, item);
            skip_space(r);
        } while (accept(r, ','));
    }
    *out = list_finish(&go_list, &items);
    return accept(r, ']') || fail(r, "after array element");
}

static bool read_member(Reader *r, ValueMap *map, int depth)
{
    Str key;
    Value value;

    if (skip_space(r) != '"')
        return fail(r, "looking for beginning of object key string");
    if (!read_string(r, &key))
        return false;
    skip_space(r);
    if (!accept(r, ':'))
        return fail(r, "after object key");
    if (!read_value(r, &value, depth + 1))
        return false;
    value_map_put(r->arena, map, key, value);
    skip_space(r);
    return true;
}

static bool read_object(Reader *r, Value *out, int depth)
{
    *out = value_map(&go_map, value_map_new(r->arena, 0));
    r->at++;
    if (skip_space(r) != '}') {
        do {
            if (!read_member(r, out->as.map, depth))
                return false;
        } while (accept(r, ','));
    }
    return accept(r, '}') || fail(r, "after object key:value pair");
}

static bool read_value(Reader *r, Value *out, int depth)
{
    int c = skip_space(r);
    Str text;

    value_check_depth(depth);
    switch (c) {
    case '{':
        return read_object(r, out, depth);
    case '[':
        return read_array(r, out, depth);
    case '"':
        if (!read_string(r, &text))
            return false;
        *out = value_string(text);
        return true;
    case 't':
    case 'f':
        *out = value_bool(c == 't');
        return read_word(r, c == 't' ? "true" : "false");
    case 'n':
        *out = value_nil();
        return read_word(r, "null");
    default:
        if (c == '-' || char_is_digit(c))
            return read_number(r, out);
        return fail(r, "looking for beginning of value");
    }
}

bool codec_from_json(Arena *a, Str text, Value *out, Str *error)
{
    Reader r = {.arena = a, .text = text};
    Value value;

    if (!read_value(&r, &value, 0) || (skip_space(&r) >= 0 && !fail(&r, "after top-level value"))) {
        *error = r.error;
        return false;
    }
    *out = value;
    return true;
}
