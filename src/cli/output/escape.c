/* Escaping for terminals, CI logs and shells. Each report format adds its own on top. */
#include "cli/output/escape.h"

#include "base/core/unicode.h"
#include "base/core/utf8.h"

enum { TAB_WIDTH = 4 };

typedef struct {
    uint32_t first, last;
} RuneRange;

/* wcwidth would make the report depend on the locale; these are the common blocks. */
static const RuneRange zero_width[] = {{0x300, 0x36F}, {0x200B, 0x200D}, {0xFE00, 0xFE0F}};
static const RuneRange double_width[] = {
    {0x1100, 0x115F}, {0x2E80, 0xA4CF}, {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},   {0xFE30, 0xFE6F},
    {0xFF00, 0xFF60}, {0xFFE0, 0xFFE6}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD},
};

static bool in_ranges(uint32_t rune, const RuneRange *ranges, size_t count)
{
    for (size_t i = 0; i < count && ranges[i].first <= rune; i++)
        if (rune <= ranges[i].last)
            return true;
    return false;
}

/* How the first character of a text is shown. */
typedef struct {
    size_t bytes;     /* that it takes in the text */
    char spelling[8]; /* what stands for it; empty when it stands for itself */
    size_t width;
} Glyph;

/* A backslash, `letter`, and `code` in so many hex digits. */
static void spell_code(char *spelling, char letter, uint32_t code, int digits)
{
    *spelling++ = '\\';
    *spelling++ = letter;
    while (digits-- > 0)
        *spelling++ = "0123456789abcdef"[code >> 4 * digits & 15];
}

static Glyph first_glyph(Str text)
{
    uint32_t rune;
    Glyph glyph = {.bytes = utf8_decode(text, &rune)};

    if (rune == '\t')
        memset(glyph.spelling, ' ', TAB_WIDTH);
    else if (rune == '\n' || rune == '\r')
        spell_code(glyph.spelling, rune == '\n' ? 'n' : 'r', 0, 0);
    else if (glyph.bytes == 1 && (rune == UTF8_REPLACEMENT || unicode_is_unprintable(rune)))
        spell_code(glyph.spelling, 'x', (unsigned char)text.ptr[0], 2);
    else if (unicode_is_unprintable(rune))
        spell_code(glyph.spelling, 'u', rune, 4);

    if (glyph.spelling[0])
        glyph.width = strlen(glyph.spelling);
    else if (!in_ranges(rune, zero_width, COUNT(zero_width)))
        glyph.width = in_ranges(rune, double_width, COUNT(double_width)) ? 2 : 1;
    return glyph;
}

static size_t plain_prefix(Str text)
{
    size_t n = 0;
    while (n < text.len && text.ptr[n] >= ' ' && text.ptr[n] <= '~')
        n++;
    return n;
}

void escape_line(Buf *out, Str text)
{
    while (text.len > 0) {
        size_t plain = plain_prefix(text);
        Glyph glyph = plain ? (Glyph){.bytes = plain} : first_glyph(text);
        buf_add(out,
                glyph.spelling[0] ? str_from(glyph.spelling) : str_slice(text, 0, glyph.bytes));
        text = str_drop(text, glyph.bytes);
    }
}

void escape_paragraph(Buf *out, Str text, Str indent)
{
    Str rest = str_trim_right(text), line;
    for (bool first = true; str_next_line(&rest, &line); first = false) {
        if (!first)
            buf_add_char(out, '\n');
        if (!first && line.len > 0)
            buf_add(out, indent);
        escape_line(out, line);
    }
}

size_t escape_width(Str text)
{
    size_t width = 0;
    while (text.len > 0) {
        size_t plain = plain_prefix(text);
        Glyph glyph = plain ? (Glyph){.bytes = plain, .width = plain} : first_glyph(text);
        width += glyph.width;
        text = str_drop(text, glyph.bytes);
    }
    return width;
}

Str escape_ci_commands(Arena *a, Str text)
{
    Buf out = {.arena = a};
    buf_reserve(&out, text.len);
    /* Runners trim Unicode spaces too, so only visible ASCII ends a line's opening. */
    bool opening = true;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        bool command = c == ':' && opening && str_starts(str_drop(text, i), S("::"));
        bool old_command = c == '[' && str_ends(str_slice(text, 0, i), S("##"));
        if (command || old_command)
            buf_add_char(&out, '\\');
        buf_add_char(&out, c);
        opening = c == '\n' || (opening && !(c > ' ' && c <= '~'));
    }
    return buf_str(&out);
}

void escape_shell_word(Buf *out, Str word)
{
    if (word.len > 0 && word.ptr[0] != '=' && str_is_alnum_or(word, "-_./:=,@+")) {
        buf_add(out, word);
        return;
    }
    buf_add_char(out, '\'');
    for (size_t i = 0; i < word.len; i++)
        buf_add(out, word.ptr[i] == '\'' ? S("'\\''") : str_slice(word, i, i + 1));
    buf_add_char(out, '\'');
}
