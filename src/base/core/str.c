/* String slices: searching, splitting, numbers and copies. */
#include "base/core/str.h"

#include "base/core/buf.h"
#include "base/core/bytes.h"
#include "base/os/system/system.h"

int char_hex_value(int c)
{
    if (char_is_digit(c))
        return c - '0';
    c = (unsigned char)char_lower((char)c);
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

int str_cmp(Str a, Str b)
{
    size_t common = MIN(a.len, b.len);
    if (common && a.ptr[0] != b.ptr[0])
        return (unsigned char)a.ptr[0] - (unsigned char)b.ptr[0];
    int order = common ? memcmp(a.ptr, b.ptr, common) : 0;
    return order ? order : (a.len > b.len) - (a.len < b.len);
}

bool str_eq_nocase(Str a, Str b)
{
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (char_lower(a.ptr[i]) != char_lower(b.ptr[i]))
            return false;
    return true;
}

bool str_is_alnum_or(Str s, const char *others)
{
    for (size_t i = 0; i < s.len; i++)
        if (!char_is_alnum(s.ptr[i]) && (!s.ptr[i] || !strchr(others, s.ptr[i])))
            return false;
    return true;
}

bool str_in(Str s, const char *const *list)
{
    const char first = (char)(s.len ? s.ptr[0] : 0);
    for (; *list; list++)
        if (**list == first && str_is(s, *list))
            return true;
    return false;
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    __extension__ unsigned __int128 product =
        (unsigned __int128)(hash ^ word) * 0x9E3779B97F4A7C15u;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

uint64_t str_hash(Str s)
{
    uint64_t hash = 0x243F6A8885A308D3u + s.len, word;
    size_t at = 0;
    for (; at + 8 <= s.len; at += 8) {
        memcpy(&word, s.ptr + at, 8);
        hash = mix(hash, word);
    }
    word = 0;
    if (s.len >= 8)
        memcpy(&word, s.ptr + s.len - 8, 8);
    else
        for (; at < s.len; at++)
            word = word << 8 | (unsigned char)s.ptr[at];
    return mix(hash, word);
}

static size_t offset_in(Str s, const char *found)
{
    return found ? (size_t)(found - s.ptr) : STR_NONE;
}

/* Where the first block starts in which three bytes of the needle fit somewhere. */
static size_t skip_unlike_blocks(Str s, size_t at, Str needle)
{
    size_t second = needle.len > 1, last = needle.len - 1;
    const int8_t *wanted = (const int8_t *)needle.ptr;
    while (at + last + sizeof(Bytes) <= s.len &&
           !bytes_any((bytes_at(s.ptr + at) == wanted[0]) &
                      (bytes_at(s.ptr + at + second) == wanted[second]) &
                      (bytes_at(s.ptr + at + last) == wanted[last])))
        at += sizeof(Bytes);
    return at;
}

size_t str_find(Str s, Str needle)
{
    if (needle.len == 0)
        return 0;
    if (!str_has_char(s, needle.ptr[0]))
        return STR_NONE;
    /* memmem is slow to start and to run, but linear: it takes over when near misses are many. */
    size_t at = 0, wasted = 0;
    while (wasted <= at + 256) {
        at = skip_unlike_blocks(s, at, needle);
        for (size_t end = at + sizeof(Bytes); at < end; at++) {
            if (at + needle.len > s.len)
                return STR_NONE;
            if (s.ptr[at] != needle.ptr[0])
                continue;
            if (memcmp(s.ptr + at, needle.ptr, needle.len) == 0)
                return at;
            wasted += needle.len;
        }
    }
    return offset_in(s, memmem(s.ptr + at, s.len - at, needle.ptr, needle.len));
}

size_t str_find_char(Str s, char c)
{
    return s.len ? offset_in(s, memchr(s.ptr, c, s.len)) : STR_NONE;
}

size_t str_find_last_char(Str s, char c)
{
    return s.len ? offset_in(s, system_find_last_byte(s.ptr, c, s.len)) : STR_NONE;
}

bool str_contains(Str s, Str needle)
{
    return str_find(s, needle) != STR_NONE;
}

size_t str_count_char(Str s, char c)
{
    size_t count = 0;
    for (size_t at; (at = str_find_char(s, c)) != STR_NONE; s = str_drop(s, at + 1))
        count++;
    return count;
}

size_t str_line_start(Str s, size_t offset)
{
    size_t newline = str_find_last_char(str_slice(s, 0, offset), '\n');
    return newline == STR_NONE ? 0 : newline + 1;
}

Str str_trim_left(Str s)
{
    size_t start = 0;
    while (start < s.len && char_is_space(s.ptr[start]))
        start++;
    return str_drop(s, start);
}

Str str_trim_right(Str s)
{
    while (s.len && char_is_space(s.ptr[s.len - 1]))
        s.len--;
    return s;
}

Str str_trim(Str s)
{
    return str_trim_right(str_trim_left(s));
}

Str str_strip_prefix(Str s, Str prefix)
{
    return str_starts(s, prefix) ? str_drop(s, prefix.len) : s;
}

Str str_strip_suffix(Str s, Str suffix)
{
    return str_ends(s, suffix) ? str_slice(s, 0, s.len - suffix.len) : s;
}

bool str_cut(Str s, char separator, Str *before, Str *after)
{
    size_t at = str_find_char(s, separator);
    *before = str_slice(s, 0, at);
    *after = str_drop(s, at == STR_NONE ? s.len : at + 1);
    return at != STR_NONE;
}

bool str_next(Str *rest, char separator, Str *piece)
{
    if (rest->len == 0)
        return false;
    str_cut(*rest, separator, piece, rest);
    return true;
}

bool str_next_line(Str *rest, Str *line)
{
    if (!str_next(rest, '\n', line))
        return false;
    *line = str_strip_suffix(*line, S("\r"));
    return true;
}

bool str_next_word(Str *rest, Str *word)
{
    Str text = str_trim_left(*rest);
    size_t end = 0;
    while (end < text.len && !char_is_space(text.ptr[end]))
        end++;
    *word = str_slice(text, 0, end);
    *rest = str_drop(text, end);
    return end > 0;
}

bool str_to_u64(Str s, uint64_t *out)
{
    uint64_t n = 0;
    for (size_t i = 0; i < s.len; i++)
        if (!char_is_digit(s.ptr[i]) || __builtin_mul_overflow(n, 10, &n) ||
            __builtin_add_overflow(n, s.ptr[i] - '0', &n))
            return false;
    if (s.len)
        *out = n;
    return s.len > 0;
}

bool str_to_i64(Str s, int64_t *out)
{
    bool negative = str_starts(s, S("-"));
    uint64_t n;
    if (!str_to_u64(str_drop(s, negative || str_starts(s, S("+"))), &n) ||
        n > (uint64_t)INT64_MAX + negative)
        return false;
    *out = (int64_t)(negative ? 0 - n : n);
    return true;
}

Str str_concat(Arena *a, Str left, Str right)
{
    char *bytes = arena_bytes(a, left.len + right.len + 1);
    if (left.len)
        memcpy(bytes, left.ptr, left.len);
    if (right.len)
        memcpy(bytes + left.len, right.ptr, right.len);
    bytes[left.len + right.len] = '\0';
    return (Str){bytes, left.len + right.len};
}

Str str_copy(Arena *a, Str s)
{
    return str_concat(a, s, (Str){0});
}

const char *str_cstr(Arena *a, Str s)
{
    return str_copy(a, s).ptr;
}

Str str_lower(Arena *a, Str s)
{
    char *bytes = arena_bytes(a, s.len + 1);
    for (size_t i = 0; i < s.len; i++)
        bytes[i] = char_lower(s.ptr[i]);
    bytes[s.len] = '\0';
    return (Str){bytes, s.len};
}

static Str terminated(Buf *b)
{
    buf_cstr(b);
    return buf_str(b);
}

Str str_join(Arena *a, const Str *items, size_t count, Str separator)
{
    size_t size = 1;
    for (size_t i = 0; i < count; i++)
        size += items[i].len + (i ? separator.len : 0);
    Buf out = {a, arena_bytes(a, size), 0, size};
    for (size_t i = 0; i < count; i++) {
        if (i)
            buf_add(&out, separator);
        buf_add(&out, items[i]);
    }
    return terminated(&out);
}

Str str_replace(Arena *a, Str s, Str old, Str replacement)
{
    Buf out = {.arena = a};
    for (size_t at; old.len && (at = str_find(s, old)) != STR_NONE; s = str_drop(s, at + old.len)) {
        buf_add(&out, str_slice(s, 0, at));
        buf_add(&out, replacement);
    }
    buf_add(&out, s);
    return terminated(&out);
}

Str str_vformat(Arena *a, const char *format, va_list args)
{
    Buf out = {.arena = a};
    buf_vprintf(&out, format, args);
    return terminated(&out);
}

Str str_format(Arena *a, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    Str result = str_vformat(a, format, args);
    va_end(args);
    return result;
}

Str str_excerpt(Arena *a, Str s, size_t most)
{
    size_t end = MIN(str_find_char(s, '\n'), most);
    if (end >= s.len)
        return str_copy(a, s);
    while (end && (s.ptr[end] & 0xC0) == 0x80)
        end--;
    return str_concat(a, str_strip_suffix(str_slice(s, 0, end), S("\r")), S("..."));
}

static int compare_strings(const void *a, const void *b)
{
    return str_cmp(*(const Str *)a, *(const Str *)b);
}

void str_sort(Str *items, size_t count)
{
    sort_items(items, count, sizeof *items, compare_strings);
}

bool strvec_has(const StrVec *items, Str s)
{
    VEC_EACH (item, items)
        if (str_eq(*item, s))
            return true;
    return false;
}

StrVec strvec_copy(Arena *a, const StrVec *items)
{
    StrVec copy = {NEW_ARRAY(a, Str, items->len), items->len, items->len};
    for (size_t i = 0; i < items->len; i++)
        copy.items[i] = str_copy(a, items->items[i]);
    return copy;
}

Str strvec_list(Arena *a, const StrVec *items)
{
    return strvec_list_some(a, items, items->len);
}

Str strvec_list_some(Arena *a, const StrVec *items, size_t most)
{
    Str list = str_join(a, items->items, MIN(items->len, most), S(", "));
    if (items->len <= most)
        return list;
    return str_format(a, "%.*s and %zu more", STR_ARG(list), items->len - most);
}
