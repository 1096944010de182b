/* Scalar typing: YAML 1.1's words, and numbers as Go's strconv reads them. */
#include "syntax/yaml/scalar.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_NUMBER = 400 };

static const Scalar string_scalar = {NODE_STRING};

static Scalar resolve_word(Str text)
{
    static const struct {
        char spellings[3][6];
        uint8_t len;
        Scalar meaning;
    } words[] = {
        {{"y", "Y", "Y"}, 1, {NODE_BOOL, .boolean = true}},
        {{"n", "N", "N"}, 1, {NODE_BOOL}},
        {{"~", "~", "~"}, 1, {NODE_NULL}},
        {{"on", "On", "ON"}, 2, {NODE_BOOL, .boolean = true}},
        {{"no", "No", "NO"}, 2, {NODE_BOOL}},
        {{"yes", "Yes", "YES"}, 3, {NODE_BOOL, .boolean = true}},
        {{"off", "Off", "OFF"}, 3, {NODE_BOOL}},
        {{"true", "True", "TRUE"}, 4, {NODE_BOOL, .boolean = true}},
        {{"null", "Null", "NULL"}, 4, {NODE_NULL}},
        {{"false", "False", "FALSE"}, 5, {NODE_BOOL}},
    };
    for (size_t i = COUNT(words); i-- > 0 && words[i].len >= text.len;) {
        if (words[i].len != text.len || words[i].spellings[0][0] != char_lower(text.ptr[0]))
            continue;
        for (size_t n = 0; n < COUNT(words[i].spellings); n++)
            if (memcmp(words[i].spellings[n], text.ptr, text.len) == 0)
                return words[i].meaning;
    }
    return string_scalar;
}

static unsigned take_base(Str *digits)
{
    if (digits->len < 2 || digits->ptr[0] != '0')
        return 10;
    char letter = char_lower(digits->ptr[1]);
    *digits = str_drop(*digits, letter == 'x' || letter == 'o' || letter == 'b' ? 2 : 1);
    return letter == 'x' ? 16 : letter == 'b' ? 2 : 8;
}

static bool read_integer(Str text, Scalar *out)
{
    Str digits = str_drop_sign(text);
    bool has_sign = digits.len < text.len, negative = has_sign && text.ptr[0] == '-';
    unsigned base = take_base(&digits);
    uint64_t n = 0;
    for (size_t i = 0; i < digits.len; i++) {
        unsigned digit = (unsigned)char_hex_value(digits.ptr[i]);
        if (digit >= base || __builtin_mul_overflow(n, base, &n) ||
            __builtin_add_overflow(n, digit, &n))
            return false;
    }
    bool fits = n <= (uint64_t)INT64_MAX + negative;
    if (digits.len == 0 || (!fits && has_sign))
        return false;
    int64_t value = (int64_t)(negative ? 0 - n : n);
    *out = fits ? (Scalar){NODE_INT, .integer = value, .real = (double)value}
                : (Scalar){NODE_FLOAT, .real = (double)n};
    return true;
}

static size_t take_digits(Str *text)
{
    size_t count = str_leading_digits(*text);
    *text = str_drop(*text, count);
    return count;
}

static bool is_decimal(Str text)
{
    text = str_drop_sign(text);
    size_t digits = take_digits(&text);
    if (str_starts(text, S("."))) {
        text = str_drop(text, 1);
        digits += take_digits(&text);
    }
    if (text.len && char_lower(text.ptr[0]) == 'e') {
        text = str_drop_sign(str_drop(text, 1));
        digits = take_digits(&text) ? digits : 0;
    }
    return digits && text.len == 0;
}

static Scalar resolve_number(Str text)
{
    if (STR_IN(text, ".nan", ".NaN", ".NAN"))
        return (Scalar){NODE_FLOAT, .real = NAN};
    if (STR_IN(str_drop_sign(text), ".inf", ".Inf", ".INF"))
        return (Scalar){NODE_FLOAT, .real = text.ptr[0] == '-' ? -INFINITY : INFINITY};
    if (text.len > LONGEST_NUMBER)
        return string_scalar;

    char bytes[LONGEST_NUMBER + 1];
    Str plain = {bytes, 0};
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] != '_')
            bytes[plain.len++] = text.ptr[i];
    bytes[plain.len] = '\0';

    Scalar number;
    if (read_integer(plain, &number))
        return number;
    double real = is_decimal(plain) ? strtod(bytes, NULL) : INFINITY;
    return isinf(real) ? string_scalar : (Scalar){NODE_FLOAT, .real = real};
}

Scalar scalar_resolve(Str text)
{
    if (text.len == 0)
        return (Scalar){NODE_NULL};
    char first = text.ptr[0];
    if (char_is_digit(first) || first == '-' || first == '+' || first == '.')
        return resolve_number(text);
    return resolve_word(text);
}
