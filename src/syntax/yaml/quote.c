/* Plain where that is surely safe, else double-quoted. */
#include "syntax/yaml/quote.h"

#include "base/core/utf8.h"
#include "syntax/yaml/scalar.h"

static bool is_plain(Str text)
{
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (!char_is_alnum(c) && c != '/' && !(i && (c == '.' || c == '-' || c == '_' || c == '+')))
            return false;
    }
    return scalar_resolve(text).kind == NODE_STRING;
}

/* YAML forbids these, or reads them as line breaks. */
static bool needs_escape(uint32_t rune)
{
    return rune < 0x20 || (rune >= 0x7F && rune <= 0x9F) || rune == 0x2028 || rune == 0x2029 ||
           rune == 0xFEFF || rune == 0xFFFE || rune == 0xFFFF;
}

void yaml_add_quoted(Buf *out, Str text)
{
    if (is_plain(text)) {
        buf_add(out, text);
        return;
    }
    buf_add_char(out, '"');
    while (text.len) {
        uint32_t rune;
        text = str_drop(text, utf8_decode(text, &rune));
        if (rune == '"' || rune == '\\' || rune == '\n')
            buf_printf(out, "\\%c", rune == '\n' ? 'n' : (char)rune);
        else if (needs_escape(rune))
            buf_printf(out, "\\u%04X", rune);
        else
            utf8_append(out, rune);
    }
    buf_add_char(out, '"');
}

Str yaml_quoted(Arena *a, Str text)
{
    Buf out = {.arena = a};
    yaml_add_quoted(&out, text);
    return buf_str(&out);
}
