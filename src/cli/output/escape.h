/* Makes text from an input harmless where it is shown. */
#ifndef PREFLIGHT_CLI_OUTPUT_ESCAPE_H
#define PREFLIGHT_CLI_OUTPUT_ESCAPE_H

#include "base/core/buf.h"

/* One line of valid UTF-8: unprintable characters and stray bytes are spelled out (`\n`, `\x1b`,
 * `\u202e`), and a tab becomes four spaces. */
void escape_line(Buf *out, Str text);
/* The same, but line breaks stay, each followed by `indent`. */
void escape_paragraph(Buf *out, Str text, Str indent);
/* The terminal columns that escape_line's result takes. */
size_t escape_width(Str text);

/* Breaks up what a CI runner would obey in its log: `::` opening a line, and `##[` anywhere. */
Str escape_ci_commands(Arena *a, Str text);

/* One word for a POSIX shell, in single quotes unless it needs none. */
void escape_shell_word(Buf *out, Str word);

#endif
