/* YAML seen line by line, for text that does not parse or is not being parsed. */
#ifndef PREFLIGHT_SYNTAX_YAML_LINE_H
#define PREFLIGHT_SYNTAX_YAML_LINE_H

#include "base/core/str.h"

/* The views point into the line. */
typedef struct {
    size_t indent;     /* leading spaces */
    size_t key_indent; /* the same, past any `- ` */
    bool blank;        /* or only a comment */
    bool item;         /* starts with `- ` */
    Str dashes;        /* each `- ` that it starts with, up to the key or value */
    Str key;           /* without quotes; empty if the line has none */
    Str value;         /* what follows the key or the dash; empty if that is only a comment */
} YamlLine;

YamlLine yaml_line_read(Str line);

/* Whether `text` starts with a `---` line. `-----BEGIN` is none. */
static inline bool yaml_starts_document(Str text)
{
    return str_starts(text, S("---")) && (text.len == 3 || char_is_space(text.ptr[3]));
}

/* `|`, `>-` and the like: deeper lines are text. */
static inline bool yaml_line_opens_text(const YamlLine *line)
{
    return line->value.len && (line->value.ptr[0] == '|' || line->value.ptr[0] == '>');
}

#endif
