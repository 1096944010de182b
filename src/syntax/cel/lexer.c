/* Cuts an expression into tokens, and reads the literals among them. */
#include "syntax/cel/lexer.h"

#include <math.h>
#include <stdlib.h>

#include "base/core/utf8.h"

static const CelToken bad_token = {CEL_TOKEN_BAD};

bool cel_is_reserved_word(Str word)
{
    return STR_IN(word, "true", "false", "null", "in", "as", "break", "const", "continue", "else",
                  "for", "function", "if", "import", "let", "loop", "package", "namespace",
                  "return", "var", "void", "while");
}

static int peek(Str s, size_t offset)
{
    return offset < s.len ? (unsigned char)s.ptr[offset] : 0;
}

static Str take(Str *rest, size_t count)
{
    Str taken = str_slice(*rest, 0, count);
    *rest = str_drop(*rest, count);
    return taken;
}

static CelToken literal(CelValue value)
{
    return (CelToken){CEL_TOKEN_LITERAL, .literal = value};
}

static void skip_blanks(Str *rest)
{
    for (*rest = str_trim_left(*rest); str_starts(*rest, S("//")); *rest = str_trim_left(*rest))
        *rest = str_drop(*rest, str_find_char(*rest, '\n'));
}

static bool read_digits(Str digits, unsigned base, uint64_t *out)
{
    *out = 0;
    for (size_t i = 0; i < digits.len; i++) {
        int digit = char_hex_value(digits.ptr[i]);
        if (digit < 0 || (unsigned)digit >= base || __builtin_mul_overflow(*out, base, out) ||
            __builtin_add_overflow(*out, (unsigned)digit, out))
            return false;
    }
    return digits.len > 0;
}

static CelToken read_integer(Str *rest, size_t length, unsigned base)
{
    uint64_t number;
    if (!read_digits(take(rest, length), base, &number))
        return bad_token;
    if (str_take_prefix(rest, S("u")) || str_take_prefix(rest, S("U")))
        return literal(cel_uint(number));
    return number > (uint64_t)INT64_MAX + 1 ? bad_token : literal(cel_int((int64_t)number));
}

static CelToken read_number(Arena *a, Str *rest)
{
    size_t length = 0;
    if (str_take_prefix(rest, S("0x"))) {
        while (char_hex_value(peek(*rest, length)) >= 0)
            length++;
        return read_integer(rest, length, 16);
    }
    size_t whole = length = str_leading_digits(*rest);
    if (peek(*rest, length) == '.' && char_is_digit(peek(*rest, length + 1)))
        length += 1 + str_leading_digits(str_drop(*rest, length + 1));
    if (peek(*rest, length) == 'e' || peek(*rest, length) == 'E') {
        Str exponent = str_drop_sign(str_drop(*rest, length + 1));
        if (str_leading_digits(exponent))
            length = rest->len - exponent.len + str_leading_digits(exponent);
    }
    if (length == whole)
        return read_integer(rest, length, 10);
    double real = strtod(str_cstr(a, take(rest, length)), NULL);
    return isinf(real) ? bad_token : literal(cel_double(real));
}

/* After a backslash. `\xFF` and `\377` are a byte in bytes, and a character in a string. */
static bool read_escape(Str *rest, bool is_bytes, Buf *out)
{
    char letter = (char)peek(*rest, 0);
    size_t simple = str_find_char(S("abfnrtv\\'\"`?"), letter);
    if (simple != STR_NONE) {
        buf_add_char(out, "\a\b\f\n\r\t\v\\'\"`?"[simple]);
        take(rest, 1);
        return true;
    }
    bool is_octal = letter >= '0' && letter <= '3', is_unicode = char_lower(letter) == 'u';
    size_t width = 2;
    if (is_octal)
        width = 3;
    else if (is_unicode && !is_bytes)
        width = letter == 'u' ? 4 : 8;
    else if (char_lower(letter) != 'x')
        return false;
    take(rest, !is_octal);
    uint64_t code;
    if (rest->len < width || !read_digits(take(rest, width), is_octal ? 8 : 16, &code))
        return false;
    if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return false;
    if (is_bytes)
        buf_add_char(out, (char)code);
    else
        utf8_append(out, (uint32_t)code);
    return true;
}

static CelToken read_string(Arena *a, Str *rest, bool is_raw, bool is_bytes)
{
    bool is_triple = str_leading(str_slice(*rest, 0, 3), rest->ptr[0]) == 3;
    Str quote = take(rest, is_triple ? 3 : 1);
    Buf text = {.arena = a};
    while (!str_take_prefix(rest, quote)) {
        if (!rest->len)
            return bad_token;
        char c = take(rest, 1).ptr[0];
        if (c == '\n' || c == '\r') {
            if (!is_triple)
                return bad_token;
            if (c == '\r')
                str_take_prefix(rest, S("\n"));
            buf_add_char(&text, '\n');
        } else if (c != '\\' || is_raw) {
            buf_add_char(&text, c);
        } else if (!read_escape(rest, is_bytes, &text)) {
            return bad_token;
        }
    }
    return literal(is_bytes ? cel_bytes(buf_str(&text)) : cel_string(buf_str(&text)));
}

static bool is_quote(int c)
{
    return c == '"' || c == '\'';
}

static CelToken read_word(Arena *a, Str *rest)
{
    size_t length = 0;
    while (char_is_alnum(peek(*rest, length)) || peek(*rest, length) == '_')
        length++;
    Str word = take(rest, length);
    if (is_quote(peek(*rest, 0)) && STR_IN(str_lower(a, word), "r", "b", "br"))
        return read_string(a, rest, char_lower(word.ptr[length - 1]) == 'r',
                           char_lower(word.ptr[0]) == 'b');
    if (STR_IN(word, "true", "false"))
        return literal(cel_bool(str_is(word, "true")));
    if (str_is(word, "null"))
        return literal(cel_null());
    return (CelToken){str_is(word, "in") ? CEL_TOKEN_MARK : CEL_TOKEN_NAME, word};
}

CelToken cel_next_token(Arena *a, Str *rest)
{
    skip_blanks(rest);
    int c = peek(*rest, 0);
    Str name;
    if (!rest->len)
        return (CelToken){CEL_TOKEN_END};
    if (char_is_digit(c) || (c == '.' && char_is_digit(peek(*rest, 1))))
        return read_number(a, rest);
    if (char_is_alpha(c) || c == '_')
        return read_word(a, rest);
    if (is_quote(c))
        return read_string(a, rest, false, false);
    if (c == '`')
        return str_cut(str_drop(*rest, 1), '`', &name, rest)
                   ? (CelToken){CEL_TOKEN_QUOTED_NAME, name}
                   : bad_token;
    bool is_pair = STR_IN(str_slice(*rest, 0, 2), "==", "!=", "<=", ">=", "&&", "||");
    return (CelToken){CEL_TOKEN_MARK, take(rest, is_pair ? 2 : 1)};
}
