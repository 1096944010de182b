/* Go's strconv: quoted strings. */
#include "base/core/utf8.h"
#include "template/engine/printer.h"

bool format_is_printable(uint32_t rune)
{
    /* Controls, spaces other than U+0020, format characters, surrogates and private use. */
    static const uint32_t hidden[][2] = {
        {0x7F, 0xA0},       {0xAD, 0xAD},       {0x600, 0x605},     {0x61C, 0x61C},
        {0x6DD, 0x6DD},     {0x70E, 0x70F},     {0x88F, 0x897},     {0x8E2, 0x8E2},
        {0x1680, 0x1680},   {0x180E, 0x180E},   {0x2000, 0x200F},   {0x2028, 0x202F},
        {0x205F, 0x206F},   {0x3000, 0x3000},   {0xD7FC, 0xF8FF},   {0xFDD0, 0xFDEF},
        {0xFEFD, 0xFF00},   {0xFFEF, 0xFFFB},   {0xFFFE, 0xFFFF},   {0x110BD, 0x110BD},
        {0x110CD, 0x110CD}, {0x13430, 0x1343F}, {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A},
        {0x1FBFA, 0x1FFFF}, {0x2FA1E, 0x2FFFF}, {0x323B0, 0xE00FF}, {0xE01F0, UINT32_MAX},
    };
    if (rune < 0x7F)
        return rune >= ' ';
    for (size_t i = 0; i < COUNT(hidden); i++)
        if (rune >= hidden[i][0] && rune <= hidden[i][1])
            return false;
    return true;
}

static void append_escape(Buf *out, uint32_t rune)
{
    if (rune >= '\a' && rune <= '\r')
        buf_printf(out, "\\%c", "abtnvfr"[rune - '\a']);
    else if (rune < ' ' || rune == 0x7F)
        buf_printf(out, "\\x%02x", rune);
    else
        buf_printf(out, rune < 0x10000 ? "\\u%04x" : "\\U%08x", rune);
}

void format_append_escaped(Buf *out, Str s, char quote, bool ascii_only)
{
    buf_reserve(out, s.len + 2);
    buf_add_char(out, quote);
    size_t plain = 0; /* where the run that needs no escape began */
    for (size_t at = 0; at < s.len;) {
        unsigned char c = (unsigned char)s.ptr[at];
        if (c >= ' ' && c < 0x7F && s.ptr[at] != quote && c != '\\') {
            at++;
            continue;
        }
        buf_add(out, str_slice(s, plain, at));
        uint32_t rune;
        size_t size = utf8_decode(str_drop(s, at), &rune);
        if (s.ptr[at] == quote || c == '\\')
            buf_add(out, (Str){(char[]){'\\', (char)c}, 2});
        else if (size == 1 && c >= 0x80)
            buf_printf(out, "\\x%02x", c);
        else if (!ascii_only && format_is_printable(rune))
            buf_add(out, str_slice(s, at, at + size));
        else
            append_escape(out, rune);
        plain = at += size;
    }
    buf_add(out, str_drop(s, plain));
    buf_add_char(out, quote);
}

void format_append_quoted(Buf *out, Str s)
{
    format_append_escaped(out, s, '"', false);
}
