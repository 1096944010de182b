/* UTF-8, and the other encodings in which people save text. */
#ifndef PREFLIGHT_BASE_CORE_UTF8_H
#define PREFLIGHT_BASE_CORE_UTF8_H

#include "base/core/buf.h"

#define UTF8_REPLACEMENT 0xFFFDu

/* The length of the character that starts `s` (not empty). An invalid byte has length 1 and
 * gives UTF8_REPLACEMENT, as in Go. */
size_t utf8_decode(Str s, uint32_t *rune);
void utf8_append(Buf *b, uint32_t rune);
size_t utf8_length(Str s);
/* How many ASCII bytes open the string. */
size_t utf8_count_ascii(Str s);
/* The offset of the first invalid byte, or STR_NONE. */
size_t utf8_find_invalid(Str s);

typedef enum { ENCODING_UTF8, ENCODING_UTF8_BOM, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

/* A file's bytes as UTF-8 with no byte order mark; a view unless they were UTF-16.
 * Line endings and invalid bytes stay. `found` may be NULL. */
Str text_decode(Arena *a, Str bytes, Encoding *found);
/* YAML also ends a line at a lone CR, as old Macs did. If the text has no other line end, these
 * become LF, so that its lines can be told apart. Offsets stay the same. */
Str text_with_line_feeds(Arena *a, Str text);
/* Whether these bytes start as UTF-16 or UTF-32 does. After text_decode, that leaves the forms
 * that no Kubernetes tool reads: UTF-32, and UTF-16 that is damaged or has no byte order mark. */
bool text_is_wide(Str bytes);
#define TEXT_WIDE_CAUSE                                                                          \
    "it is saved as UTF-32, or as UTF-16 that is damaged or has no byte order mark; save it as " \
    "UTF-8"

/* The reverse of text_decode, for writing a file back as it was saved. */
Str text_encode(Arena *a, Str text, Encoding encoding);

#endif
