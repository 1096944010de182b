/* The values of string, character and number constants, by Go's rules. */
#include <math.h>
#include <stdlib.h>

#include "base/core/utf8.h"
#include "template/engine/lexer.h"

static _Noreturn void fail(Lexer *l, TemplateSyntaxFault fault, const char *what)
{
    lexer_fail_as(l, fault, l->token.start, l->token.end, "%s: %.*s", what,
                  STR_ARG(str_excerpt(l->arena, lexer_token_text(l), 60)));
}

static bool take_digits(Str *rest, size_t count, int base, uint32_t *out)
{
    *out = 0;
    for (size_t i = 0; i < count; i++) {
        int digit = i < rest->len ? char_hex_value(rest->ptr[i]) : -1;
        if (digit < 0 || digit >= base)
            return false;
        *out = *out * (uint32_t)base + (uint32_t)digit;
    }
    *rest = str_drop(*rest, count);
    return true;
}

/* Takes one character or escape off `*rest`. `*is_byte` is set for \x and octal escapes. */
static bool take_character(Str *rest, char quote, uint32_t *rune, bool *is_byte)
{
    static const char letters[] = "abtnvfr";
    *is_byte = false;
    if (rest->ptr[0] != '\\') {
        *rest = str_drop(*rest, utf8_decode(*rest, rune));
        return true;
    }
    char c = rest->ptr[1];
    *is_byte = c == 'x' || char_is_digit(c);
    *rest = str_drop(*rest, char_is_digit(c) ? 1 : 2);
    if (char_is_digit(c))
        return take_digits(rest, 3, 8, rune) && *rune <= 0xFF;
    if (c == 'x')
        return take_digits(rest, 2, 16, rune);
    if (c == 'u' || c == 'U')
        return take_digits(rest, c == 'u' ? 4 : 8, 16, rune) && *rune <= 0x10FFFF &&
               (*rune < 0xD800 || *rune > 0xDFFF);
    const char *letter = c ? strchr(letters, c) : NULL;
    *rune = letter ? (uint32_t)('\a' + (letter - letters)) : (uint32_t)c;
    return letter || c == '\\' || c == quote;
}

static Str string_constant(Lexer *l, Str quoted)
{
    Str rest = str_slice(quoted, 1, quoted.len - 1);
    if (quoted.ptr[0] == '`')
        return str_contains(rest, S("\r")) ? str_replace(l->arena, rest, S("\r"), S("")) : rest;
    if (str_find_char(rest, '\\') == STR_NONE && utf8_find_invalid(rest) == STR_NONE)
        return rest;

    Buf out = {.arena = l->arena};
    while (rest.len) {
        uint32_t rune;
        bool is_byte;
        if (!take_character(&rest, '"', &rune, &is_byte))
            fail(l, TEMPLATE_SYNTAX_OTHER, "invalid escape in string");
        if (is_byte)
            buf_add_char(&out, (char)rune);
        else
            utf8_append(&out, rune);
    }
    return buf_str(&out);
}

static Value character_constant(Lexer *l, Str quoted)
{
    Str rest = str_slice(quoted, 1, quoted.len - 1);
    uint32_t rune;
    bool is_byte;
    if (!rest.len || !take_character(&rest, '\'', &rune, &is_byte) || rest.len)
        fail(l, TEMPLATE_SYNTAX_BAD_CHARACTER_CONSTANT, "malformed character constant");
    return value_int(rune);
}

/* 16, 8 or 2 after 0x, 0o or 0b; otherwise 0. */
static int prefix_base(Str digits)
{
    char letter = digits.len > 2 && digits.ptr[0] == '0' ? char_lower(digits.ptr[1]) : '\0';
    return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
}

/* An underscore stands between digits, or after a base prefix. */
static bool underscores_are_placed(Str digits)
{
    int base = prefix_base(digits);
    for (size_t i = 0; i < digits.len; i++) {
        if (digits.ptr[i] != '_')
            continue;
        int before = i == 0 ? -1 : base && i == 2 ? 0 : char_hex_value(digits.ptr[i - 1]);
        int after = i + 1 < digits.len ? char_hex_value(digits.ptr[i + 1]) : -1;
        if (MIN(before, after) < 0 || MAX(before, after) >= MAX(base, 10))
            return false;
    }
    return true;
}

static bool parse_magnitude(Str digits, uint64_t *out)
{
    int base = prefix_base(digits);
    if (base)
        digits = str_drop(digits, 2);
    else
        base = str_starts(digits, S("0")) ? 8 : 10;
    *out = 0;
    for (size_t i = 0; i < digits.len; i++) {
        int digit = char_hex_value(digits.ptr[i]);
        if (digit < 0 || digit >= base || __builtin_mul_overflow(*out, base, out) ||
            __builtin_add_overflow(*out, digit, out))
            return false;
    }
    return digits.len > 0;
}

/* Reads a float off the front of `*text`. */
static bool take_float(const char **text, double *out)
{
    const char *start = *text;
    char *end;
    *out = strtod(start, &end);
    *text = end;
    Str digits = str_drop_sign((Str){start, (size_t)(end - start)});
    bool has_exponent = str_contains(digits, S("p")) || str_contains(digits, S("P"));
    return digits.len && isfinite(*out) && (prefix_base(digits) != 16 || has_exponent);
}

static Value complex_constant(Lexer *l, const char *text)
{
    double *parts = NEW_ARRAY(l->arena, double, 2);
    bool valid = take_float(&text, &parts[1]);
    if (valid && (*text == '+' || *text == '-')) {
        parts[0] = parts[1];
        valid = take_float(&text, &parts[1]);
    }
    if (!valid || strcmp(text, "i") != 0)
        fail(l, TEMPLATE_SYNTAX_BAD_NUMBER, "bad number syntax");
    return (Value){.kind = VALUE_COMPLEX, .type = &go_complex128, .as.complex_parts = parts};
}

static Value number_constant(Lexer *l, Str text)
{
    if (str_find_char(text, '_') != STR_NONE) {
        if (!underscores_are_placed(str_drop_sign(text)))
            fail(l, TEMPLATE_SYNTAX_BAD_NUMBER, "bad number syntax");
        text = str_replace(l->arena, text, S("_"), S(""));
    }
    uint64_t magnitude;
    if (parse_magnitude(str_drop_sign(text), &magnitude)) {
        bool negative = text.ptr[0] == '-';
        if (magnitude <= (uint64_t)INT64_MAX + negative)
            return value_int((int64_t)(negative ? -magnitude : magnitude));
        if (char_is_digit(text.ptr[0]))
            return value_uint(&go_uint64, magnitude);
    }
    const char *rest = str_cstr(l->arena, text);
    if (str_ends(text, S("i")))
        return complex_constant(l, rest);
    bool looks_like_float = strpbrk(rest, ".eEpP") != NULL;
    double f;
    if (!take_float(&rest, &f) || *rest)
        fail(l, TEMPLATE_SYNTAX_BAD_NUMBER, "bad number syntax");
    if (!looks_like_float)
        fail(l, TEMPLATE_SYNTAX_OTHER, "integer overflow");
    return value_float(f);
}

Value lexer_constant(Lexer *l)
{
    Str text = lexer_token_text(l);
    if (l->token.kind == TOKEN_STRING)
        return value_string(string_constant(l, text));
    return l->token.kind == TOKEN_NUMBER ? number_constant(l, text) : character_constant(l, text);
}
