/* Writes text for people: escaped, and in colour when that is on. */
#ifndef PREFLIGHT_CLI_OUTPUT_PEN_H
#define PREFLIGHT_CLI_OUTPUT_PEN_H

#include "base/core/buf.h"
#include "diag/diag.h"

typedef enum {
    INK_PLAIN,
    INK_BOLD,
    INK_FAINT,
    INK_RED,
    INK_YELLOW,
    INK_GREEN,
    INK_BLUE,
    INK_CYAN
} Ink;

/* `Pen pen = {.out = {.arena = a}, .color = ...};` */
typedef struct {
    Buf out;
    bool color;
} Pen;

Ink ink_of_severity(Severity severity);

/* These stay on the current line, whatever the text holds. */
void pen_write(Pen *pen, Ink ink, Str text);
void pen_printf(Pen *pen, Ink ink, const char *format, ...) __attribute__((format(printf, 3, 4)));
void pen_repeat(Pen *pen, Ink ink, char c, size_t count);
/* `text`, then spaces up to `width` columns. */
void pen_write_padded(Pen *pen, Ink ink, Str text, size_t width);

/* Keeps the text's line breaks, indents the later lines, and ends the last. */
void pen_paragraph(Pen *pen, Ink ink, Str text, size_t indent);
/* Fills lines of `width` columns with the words of `text`. The pen stands at column `indent`. */
void pen_wrap(Pen *pen, Str text, size_t indent, size_t width);
void pen_newline(Pen *pen);

/* All that was written, safe also for a CI log. */
Str pen_finish(Pen *pen);

#endif
