/* UTF-8 and UTF-16. */
#include "base/core/utf8.h"

#include <iconv.h>

#include "base/core/bytes.h"

static bool is_surrogate(uint32_t rune)
{
    return rune >= 0xD800 && rune <= 0xDFFF;
}

size_t utf8_decode(Str s, uint32_t *rune)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)s.ptr;
    *rune = bytes[0];
    if (bytes[0] < 0x80)
        return 1;

    *rune = UTF8_REPLACEMENT;
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || length > s.len)
        return 1;
    uint32_t value = bytes[0] & (0xFFu >> (length + 1));
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 1;
        value = value << 6 | (bytes[i] & 0x3Fu);
    }
    if (value < smallest[length] || value > 0x10FFFF || is_surrogate(value))
        return 1;
    *rune = value;
    return length;
}

void utf8_append(Buf *b, uint32_t rune)
{
    static const unsigned char lead[] = {0, 0xC0, 0xE0, 0xF0};
    if (rune > 0x10FFFF || is_surrogate(rune))
        rune = UTF8_REPLACEMENT;
    int more = (rune >= 0x80) + (rune >= 0x800) + (rune >= 0x10000);
    buf_add_char(b, (char)(lead[more] | rune >> (6 * more)));
    while (more--)
        buf_add_char(b, (char)(0x80 | (rune >> (6 * more) & 0x3F)));
}

size_t utf8_length(Str s)
{
    size_t count = 0;
    uint32_t rune;
    for (size_t at = 0; at < s.len; count++)
        at += s.ptr[at] & 0x80 ? utf8_decode(str_drop(s, at), &rune) : 1;
    return count;
}

size_t utf8_count_ascii(Str s)
{
    size_t at = 0;
    while (at + sizeof(Bytes) <= s.len && !bytes_any(bytes_at(s.ptr + at) < 0))
        at += sizeof(Bytes);
    while (at < s.len && !(s.ptr[at] & 0x80))
        at++;
    return at;
}

size_t utf8_find_invalid(Str s)
{
    uint32_t rune;
    for (size_t at = 0, length; (at += utf8_count_ascii(str_drop(s, at))) < s.len; at += length) {
        length = utf8_decode(str_drop(s, at), &rune);
        if (length == 1 && rune == UTF8_REPLACEMENT)
            return at;
    }
    return STR_NONE;
}

/* Text that does not convert comes back as it is. */
static Str convert(Arena *a, Str text, const char *from, const char *to)
{
    size_t capacity = 2 * text.len, room = capacity, unread = text.len;
    char *start = arena_bytes(a, capacity + 1), *out = start, *in = (char *)text.ptr;
    iconv_t converter = iconv_open(to, from);
    if (converter == (iconv_t)-1)
        return text;
    iconv(converter, &in, &unread, &out, &room);
    iconv_close(converter);
    *out = '\0';
    return unread ? text : (Str){start, capacity - room};
}

Str text_decode(Arena *a, Str bytes, Encoding *found)
{
    Encoding encoding = str_starts(bytes, S("\xEF\xBB\xBF")) ? ENCODING_UTF8_BOM
                        : str_starts(bytes, S("\xFF\xFE"))   ? ENCODING_UTF16_LE
                        : str_starts(bytes, S("\xFE\xFF"))   ? ENCODING_UTF16_BE
                                                             : ENCODING_UTF8;
    if (found)
        *found = encoding;
    if (encoding == ENCODING_UTF16_LE || encoding == ENCODING_UTF16_BE)
        return convert(a, bytes, "UTF-16", "UTF-8");
    return str_drop(bytes, encoding == ENCODING_UTF8_BOM ? 3 : 0);
}

Str text_with_line_feeds(Arena *a, Str text)
{
    bool is_needed = !str_has_char(text, '\n') && str_has_char(text, '\r');
    return is_needed ? str_replace(a, text, S("\r"), S("\n")) : text;
}

bool text_is_wide(Str bytes)
{
    const char *b = bytes.ptr;
    return bytes.len >= 4 &&
           (str_starts(bytes, S("\xFF\xFE")) || str_starts(bytes, S("\xFE\xFF")) ||
            (!b[1] && !b[3] && (b[0] || b[2])) || (!b[0] && !b[2] && (b[1] || b[3])) ||
            str_starts(bytes, S("\0\0\xFE\xFF")));
}

Str text_encode(Arena *a, Str text, Encoding encoding)
{
    if (encoding == ENCODING_UTF8)
        return text;
    Str marked = str_concat(a, S("\xEF\xBB\xBF"), text);
    if (encoding == ENCODING_UTF8_BOM)
        return marked;
    return convert(a, marked, "UTF-8", encoding == ENCODING_UTF16_BE ? "UTF-16BE" : "UTF-16LE");
}
