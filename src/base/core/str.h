/* String slices. Functions without an Arena return views into their argument. */
#ifndef PREFLIGHT_BASE_CORE_STR_H
#define PREFLIGHT_BASE_CORE_STR_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/core/arena.h"
#include "base/core/vec.h"

/* Borrowed bytes: not NUL-terminated, may contain NUL. `ptr` may be NULL when `len` is 0. */
typedef struct {
    const char *ptr;
    size_t len;
} Str;

typedef VEC(Str) StrVec;

#define S(literal) ((Str){"" literal, sizeof(literal) - 1})
/* For static initialisers. */
#define STR_INIT(literal)               \
    {                                   \
        "" literal, sizeof(literal) - 1 \
    }
/* For "%.*s". */
#define STR_ARG(s) (int)(s).len, ((s).ptr ? (s).ptr : "")
#define STR_NONE SIZE_MAX

/* NULL gives the empty string. */
static inline Str str_from(const char *text)
{
    return (Str){text, text ? strlen(text) : 0};
}

static inline bool str_eq(Str a, Str b)
{
    return a.len == b.len && (a.len == 0 || memcmp(a.ptr, b.ptr, a.len) == 0);
}

static inline bool str_is(Str a, const char *text)
{
    return str_eq(a, str_from(text));
}

/* `s`, unless it is empty. */
static inline Str str_or(Str s, Str fallback)
{
    return s.len ? s : fallback;
}

/* Bytes `from` up to `to`, both clamped to the string. */
static inline Str str_slice(Str s, size_t from, size_t to)
{
    to = to < s.len ? to : s.len;
    from = from < to ? from : to;
    return (Str){from ? s.ptr + from : s.ptr, to - from};
}

static inline Str str_drop(Str s, size_t count)
{
    return str_slice(s, count, s.len);
}

static inline bool str_starts(Str s, Str prefix)
{
    return str_eq(str_slice(s, 0, prefix.len), prefix);
}

static inline bool str_ends(Str s, Str suffix)
{
    return s.len >= suffix.len && str_eq(str_drop(s, s.len - suffix.len), suffix);
}

/* Takes `prefix` off `*rest`, if it is there. */
static inline bool str_take_prefix(Str *rest, Str prefix)
{
    if (!str_starts(*rest, prefix))
        return false;
    *rest = str_drop(*rest, prefix.len);
    return true;
}

/* Without a leading `+` or `-`. */
static inline Str str_drop_sign(Str s)
{
    return str_drop(s, s.len && (s.ptr[0] == '-' || s.ptr[0] == '+'));
}

/* ASCII only, whatever the locale. */
static inline bool char_is_space(int c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool char_is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static inline bool char_is_alpha(int c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool char_is_alnum(int c)
{
    return char_is_alpha(c) || char_is_digit(c);
}

static inline char char_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

/* How many times `c` opens the string. */
static inline size_t str_leading(Str s, char c)
{
    size_t count = 0;
    while (count < s.len && s.ptr[count] == c)
        count++;
    return count;
}

static inline size_t str_leading_digits(Str s)
{
    size_t count = 0;
    while (count < s.len && char_is_digit(s.ptr[count]))
        count++;
    return count;
}

/* The digit's value, or -1. */
int char_hex_value(int c);

int str_cmp(Str a, Str b);
bool str_eq_nocase(Str a, Str b);
/* Whether `s` is in a NULL-terminated list. */
bool str_in(Str s, const char *const *list);
#define STR_IN(s, ...) str_in((s), (const char *const[]){__VA_ARGS__, NULL})
/* Whether each byte is a letter, a digit or among `others`. */
bool str_is_alnum_or(Str s, const char *others);
uint64_t str_hash(Str s);

/* An offset, or STR_NONE. */
size_t str_find(Str s, Str needle);
size_t str_find_char(Str s, char c);
size_t str_find_last_char(Str s, char c);
bool str_contains(Str s, Str needle);
size_t str_count_char(Str s, char c);
/* Where the line that holds `offset` starts. */
size_t str_line_start(Str s, size_t offset);

static inline bool str_has_char(Str s, char c)
{
    return str_find_char(s, c) != STR_NONE;
}

Str str_trim(Str s);
Str str_trim_left(Str s);
Str str_trim_right(Str s);
Str str_strip_prefix(Str s, Str prefix);
Str str_strip_suffix(Str s, Str suffix);

/* Splits at the first `separator`. On false, `*before` is `s` and `*after` is empty. */
bool str_cut(Str s, char separator, Str *before, Str *after);
/* Iterators: each takes the next piece off `*rest`, and is false once that is empty. */
bool str_next(Str *rest, char separator, Str *piece);
bool str_next_line(Str *rest, Str *line); /* without its LF or CRLF */
bool str_next_word(Str *rest, Str *word); /* between white space */

/* Decimal digits only (and a sign for i64); false on overflow. */
bool str_to_u64(Str s, uint64_t *out);
bool str_to_i64(Str s, int64_t *out);

/* These results live as long as `a`, and are followed by a NUL. */
Str str_copy(Arena *a, Str s);
const char *str_cstr(Arena *a, Str s);
Str str_concat(Arena *a, Str left, Str right);
Str str_lower(Arena *a, Str s);
Str str_join(Arena *a, const Str *items, size_t count, Str separator);
Str str_replace(Arena *a, Str s, Str old, Str replacement);
Str str_format(Arena *a, const char *format, ...) __attribute__((format(printf, 2, 3)));
Str str_vformat(Arena *a, const char *format, va_list args) __attribute__((format(printf, 2, 0)));
/* In a variadic function: formats the arguments that follow its parameter `format`. */
#define STR_FORMAT_REST(arena, format)                        \
    __extension__({                                           \
        va_list rest_;                                        \
        va_start(rest_, format);                              \
        Str formatted_ = str_vformat((arena), format, rest_); \
        va_end(rest_);                                        \
        formatted_;                                           \
    })
/* Users' text for a message: its first line, cut with "..." at about `most` bytes. */
Str str_excerpt(Arena *a, Str s, size_t most);

void str_sort(Str *items, size_t count);
StrVec strvec_copy(Arena *a, const StrVec *items); /* with its strings */
bool strvec_has(const StrVec *items, Str s);
/* For a message: "a, b, c". */
Str strvec_list(Arena *a, const StrVec *items);
/* The same, with at most `most` of them: "a, b and 12 more". */
Str strvec_list_some(Arena *a, const StrVec *items, size_t most);

#endif
