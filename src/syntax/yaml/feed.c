/* libyaml's reader decodes each character and encodes it again, which is a sixth of a parse. Text
 * that it would take unchanged goes straight into its buffer instead; any other is left to it, so
 * that the errors are its own. This is the one place that writes to the parser's fields. */
#include "syntax/yaml/feed.h"

#include <stdlib.h>

#include "base/core/bytes.h"
#include "base/core/guard.h"
#include "base/core/utf8.h"

enum { LARGEST_COPY = 4 << 20 };

static bool is_allowed(uint32_t rune, size_t length)
{
    if (rune < 0xA0)
        return (rune >= ' ' && rune <= '~') || rune == '\n' || rune == '\r' || rune == '\t';
    return length > 1 && (rune < 0xFFFE || rune > 0xFFFF);
}

static bool is_usual(Bytes bytes)
{
    return !bytes_any(((bytes < ' ') & (bytes != '\n')) | (bytes == 0x7F));
}

/* STR_NONE if the reader may refuse one. */
static size_t count_characters(Str text)
{
    size_t at = 0, count = 0;
    while (at < text.len) {
        if (at + sizeof(Bytes) <= text.len && is_usual(bytes_at(text.ptr + at))) {
            at += sizeof(Bytes);
            count += sizeof(Bytes);
            continue;
        }
        for (size_t end = MIN(at + sizeof(Bytes), text.len); at < end; count++) {
            uint32_t rune = (unsigned char)text.ptr[at];
            size_t length = rune < 0x80 ? 1 : utf8_decode(str_drop(text, at), &rune);
            if (!is_allowed(rune, length))
                return STR_NONE;
            at += length;
        }
    }
    return count;
}

static void fill_buffer(yaml_parser_t *parser, Str text, size_t characters)
{
    size_t size = (size_t)(parser->buffer.end - parser->buffer.start);
    if (text.len >= size) {
        size = text.len + 1; /* the reader ends the text with a NUL */
        yaml_char_t *larger = malloc(size);
        if (!larger)
            guard_out_of_memory();
        free(parser->buffer.start);
        parser->buffer.start = parser->buffer.pointer = larger;
        parser->buffer.end = larger + size;
    }
    memcpy(parser->buffer.start, text.ptr, text.len);
    parser->buffer.last = parser->buffer.start + text.len;
    parser->unread = characters;
    parser->offset = text.len;
}

void feed_parser(yaml_parser_t *parser, Str text)
{
    size_t characters = text.len && text.len <= LARGEST_COPY ? count_characters(text) : STR_NONE;
    if (characters != STR_NONE) {
        fill_buffer(parser, text, characters);
        text = str_drop(text, text.len);
    }
    yaml_parser_set_input_string(parser, (const unsigned char *)text.ptr, text.len);
    yaml_parser_set_encoding(parser, YAML_UTF8_ENCODING);
}
