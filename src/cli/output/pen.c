/* ANSI colours around escaped text. */
#include "cli/output/pen.h"

#include "cli/output/escape.h"

static void ink_on(Pen *pen, Ink ink)
{
    static const char *const codes[] = {
        [INK_BOLD] = "1",     [INK_FAINT] = "2",   [INK_RED] = "1;31",  [INK_YELLOW] = "1;33",
        [INK_GREEN] = "1;32", [INK_BLUE] = "1;34", [INK_CYAN] = "1;36",
    };
    if (pen->color && ink != INK_PLAIN)
        buf_printf(&pen->out, "\033[%sm", codes[ink]);
}

static void ink_off(Pen *pen, Ink ink)
{
    if (pen->color && ink != INK_PLAIN)
        buf_add_cstr(&pen->out, "\033[0m");
}

Ink ink_of_severity(Severity severity)
{
    return severity == SEVERITY_ERROR     ? INK_RED
           : severity == SEVERITY_WARNING ? INK_YELLOW
                                          : INK_GREEN;
}

void pen_write(Pen *pen, Ink ink, Str text)
{
    ink_on(pen, ink);
    escape_line(&pen->out, text);
    ink_off(pen, ink);
}

void pen_printf(Pen *pen, Ink ink, const char *format, ...)
{
    Str text = STR_FORMAT_REST(pen->out.arena, format);
    pen_write(pen, ink, text);
}

void pen_repeat(Pen *pen, Ink ink, char c, size_t count)
{
    ink_on(pen, ink);
    buf_repeat(&pen->out, c, count);
    ink_off(pen, ink);
}

void pen_write_padded(Pen *pen, Ink ink, Str text, size_t width)
{
    size_t used = escape_width(text);
    pen_write(pen, ink, text);
    buf_repeat(&pen->out, ' ', width - MIN(used, width));
}

void pen_paragraph(Pen *pen, Ink ink, Str text, size_t indent)
{
    ink_on(pen, ink);
    escape_paragraph(&pen->out, text, str_slice(S("                "), 0, indent));
    ink_off(pen, ink);
    pen_newline(pen);
}

void pen_wrap(Pen *pen, Str text, size_t indent, size_t width)
{
    size_t column = indent;
    for (Str word; str_next_word(&text, &word);) {
        size_t needed = escape_width(word);
        if (column > indent && column + 1 + needed > width) {
            pen_newline(pen);
            buf_repeat(&pen->out, ' ', indent);
            column = indent;
        } else if (column > indent) {
            buf_add_char(&pen->out, ' ');
            column++;
        }
        escape_line(&pen->out, word);
        column += needed;
    }
    pen_newline(pen);
}

void pen_newline(Pen *pen)
{
    buf_add_char(&pen->out, '\n');
}

Str pen_finish(Pen *pen)
{
    return escape_ci_commands(pen->out.arena, buf_str(&pen->out));
}
