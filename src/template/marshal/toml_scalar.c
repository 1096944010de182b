/* Reads TOML's tokens. */
#include "template/marshal/toml_scalar.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "base/core/utf8.h"
#include "template/time/value.h"

const TomlTimeForm toml_time_forms[TOML_TIME_FORMS] = {
    {"datetime-local", "2006-01-02T15:04:05.999999999"},
    {"date-local", "2006-01-02"},
    {"time-local", "15:04:05.999999999"},
    {NULL, LAYOUT_RFC3339_NANO},
};

static bool take_code_point(Str *rest, size_t digits, Buf *out)
{
    uint32_t rune = 0;

    for (size_t i = 0; i < digits; i++) {
        if (i >= rest->len || char_hex_value(rest->ptr[i]) < 0)
            return false;
        rune = rune * 16 + (uint32_t)char_hex_value(rest->ptr[i]);
    }
    if (rune > 0x10FFFF || (rune >= 0xD800 && rune <= 0xDFFF))
        return false;
    utf8_append(out, rune);
    *rest = str_drop(*rest, digits);
    return true;
}

/* What follows a backslash. In a multi-line string, one that ends a line removes the break. */
static bool take_escape(Str *rest, bool multiline, bool newer, Buf *out)
{
    static const char letters[] = "btnfr\"\\e", meanings[] = "\b\t\n\f\r\"\\\x1b";
    Str after_space = str_trim_left(*rest);

    if (multiline && str_contains(str_slice(*rest, 0, rest->len - after_space.len), S("\n"))) {
        *rest = after_space;
        return true;
    }
    for (size_t i = 0; i < strlen(letters) - !newer; i++) {
        if (str_take_prefix(rest, (Str){&letters[i], 1})) {
            buf_add_char(out, meanings[i]);
            return true;
        }
    }
    size_t digits = str_take_prefix(rest, S("u"))            ? 4
                    : str_take_prefix(rest, S("U"))          ? 8
                    : newer && str_take_prefix(rest, S("x")) ? 2
                                                             : 0;
    return digits > 0 && take_code_point(rest, digits, out);
}

const char *toml_take_string(Arena *a, Str *rest, bool newer, Str *out)
{
    bool escapes = rest->ptr[0] == '"';
    Str triple = escapes ? S("\"\"\"") : S("'''"), single = str_slice(triple, 0, 1);
    bool multiline = str_take_prefix(rest, triple);
    Buf text = {.arena = a};

    if (!multiline)
        str_take_prefix(rest, single);
    else if (!str_take_prefix(rest, S("\n")))
        str_take_prefix(rest, S("\r\n"));
    while (!str_take_prefix(rest, multiline ? triple : single)) {
        if (rest->len == 0 || (!multiline && rest->ptr[0] == '\n'))
            return "the string is not closed";
        if (escapes && str_take_prefix(rest, S("\\"))) {
            if (!take_escape(rest, multiline, newer, &text))
                return "invalid escape in string";
        } else {
            buf_add_char(&text, rest->ptr[0]);
            *rest = str_drop(*rest, 1);
        }
    }
    for (int i = 0; i < 2 && multiline && str_take_prefix(rest, single); i++)
        buf_add(&text, single);
    *out = buf_str(&text);
    return NULL;
}

/* Digits of that base, with single underscores between them. */
static bool take_digits(Str *rest, int base)
{
    do {
        size_t len = 0;
        while (len < rest->len && (unsigned)char_hex_value(rest->ptr[len]) < (unsigned)base)
            len++;
        if (len == 0)
            return false;
        *rest = str_drop(*rest, len);
    } while (str_take_prefix(rest, S("_")));
    return true;
}

static bool take_sign(Str *rest)
{
    return str_take_prefix(rest, S("+")) || str_take_prefix(rest, S("-"));
}

static bool is_float_tail(Str rest)
{
    if (str_take_prefix(&rest, S(".")) && !take_digits(&rest, 10))
        return false;
    if (str_take_prefix(&rest, S("e")) || str_take_prefix(&rest, S("E"))) {
        take_sign(&rest);
        if (!take_digits(&rest, 10))
            return false;
    }
    return rest.len == 0;
}

static bool read_number(Arena *a, Str word, Value *out)
{
    Str rest = word;
    int base = str_take_prefix(&rest, S("0x"))   ? 16
               : str_take_prefix(&rest, S("0o")) ? 8
               : str_take_prefix(&rest, S("0b")) ? 2
                                                 : 10;
    const char *digits = str_cstr(a, str_replace(a, rest, S("_"), S("")));

    if (base == 10)
        take_sign(&rest);
    if (base == 10 && STR_IN(rest, "inf", "nan")) {
        *out = value_float(strtod(digits, NULL));
        return true;
    }
    Str whole = rest;
    if (!take_digits(&rest, base) ||
        (base == 10 && whole.ptr[0] == '0' && whole.len - rest.len > 1))
        return false;
    if (rest.len == 0) {
        errno = 0;
        *out = value_int64(strtoll(digits, NULL, base));
        return errno == 0;
    }
    *out = value_float(strtod(digits, NULL));
    return base == 10 && is_float_tail(rest) && isfinite(out->as.f);
}

static bool read_time(Arena *a, Str word, bool newer, Value *out)
{
    size_t colon = str_find_char(word, ':');
    Time time;

    word = str_replace(a, str_replace(a, str_replace(a, word, S(" "), S("T")), S("t"), S("T")),
                       S("z"), S("Z"));
    if (colon != STR_NONE && (colon < 2 || !char_is_digit(word.ptr[colon - 2])))
        return false;
    if (newer && colon != STR_NONE && !str_starts(str_drop(word, colon + 3), S(":")))
        word = str_join(a, (Str[]){str_slice(word, 0, colon + 3), str_drop(word, colon + 3)}, 2,
                        S(":00"));
    for (size_t i = 0; i < TOML_TIME_FORMS; i++) {
        Str name = str_from(toml_time_forms[i].zone);
        Zone zone = name.len ? (Zone){name, {0, name}, NULL} : zone_utc;
        if (datetime_parse(str_from(toml_time_forms[i].layout), word, &zone, &time, NULL)) {
            *out = time_value(a, time);
            return true;
        }
    }
    return false;
}

/* A space may stand between a date and its time. */
static size_t word_length(Str s)
{
    enum { DATE_LENGTH = 10 };
    size_t len = 0;

    while (len < s.len &&
           (toml_is_bare_char(s.ptr[len]) || STR_IN(str_slice(s, len, len + 1), "+", ".", ":") ||
            (len == DATE_LENGTH && s.ptr[len] == ' ' && s.ptr[4] == '-' && len + 1 < s.len &&
             char_is_digit(s.ptr[len + 1]))))
        len++;
    return len;
}

const char *toml_take_word(Arena *a, Str *rest, bool newer, Value *out)
{
    Str word = str_slice(*rest, 0, word_length(*rest));

    if (rest->len == 0)
        return "unexpected EOF; expected value";
    if (STR_IN(word, "true", "false"))
        *out = value_bool(word.ptr[0] == 't');
    else if (!read_number(a, word, out) && !read_time(a, word, newer, out))
        return str_format(a, "expected value but found \"%.*s\" instead", STR_ARG(word)).ptr;
    *rest = str_drop(*rest, word.len);
    return NULL;
}
