/* Texts, ranges in them, and the way from rendered text back to what a person wrote. */
#ifndef PREFLIGHT_BASE_CORE_SOURCE_H
#define PREFLIGHT_BASE_CORE_SOURCE_H

#include "base/core/str.h"

typedef struct Source Source;

/* A byte range. `source` is NULL for "nowhere". */
typedef struct {
    const Source *source;
    uint32_t start, end;
} Span;

/* Where one rendered byte came from. Spans that do not apply are empty. */
typedef struct {
    /* In a template or helper: for literal text, from this byte to the end of that run of text;
     * otherwise the innermost action that printed it. */
    Span template;
    bool literal;
    /* The include, template and tpl calls that lead here, innermost first. */
    const Span *includes;
    size_t include_count;
    /* The values entry that supplied the byte, down to the key inside a toYaml, and its path
     * (`a.b[0].c`). The path is set and the span empty when no file holds the value. */
    Span value;
    Str value_path;
    /* The number given to the outermost indent or nindent that moved this byte's line. */
    Span indent;
    /* The outermost call that made the byte out of other text, as b64enc does; else NULL. */
    const struct Lineage *transformer;
} Origin;

struct Source {
    Str path; /* as reached from the working directory; "-" for stdin */
    Str text; /* under 4 GiB */
    /* Set only on rendered text, where `path` names the template. It may be slow: it is called
     * for findings, not for every node. It allocates from `a`. */
    bool (*trace)(const Source *self, uint32_t offset, Arena *a, Origin *out);
    void *trace_data;
    struct LineIndex *lines; /* made by source_new for a long text; may be NULL */
    bool is_saved_with_cr;   /* each line feed of `text` is a lone CR in the file */
};

/* Both start at 1. Columns count characters. */
typedef struct {
    uint32_t line, column;
} Position;

/* Borrows `path` and `text`. The result may be read from several threads. */
Source *source_new(Arena *a, Str path, Str text);
/* The same for a YAML file, whose lines may end in CR alone: see text_with_line_feeds. */
Source *source_new_yaml(Arena *a, Str path, Str text);
Position source_position(const Source *source, uint32_t offset);
/* The line that holds `offset`, without its line ending. */
Span source_line_at(const Source *source, uint32_t offset);
/* How many bytes of its line come before the span. */
uint32_t span_offset_in_line(Span span);
/* What `find` makes of the text: a bit for each byte. A long text keeps the first answer, so
 * there can be only one such function; otherwise the result lives in `a`. */
const uint8_t *source_marks(Arena *a, const Source *source, const uint8_t *(*find)(Arena *, Str));
bool source_has_marks(const Source *source);
/* False for text that was not rendered. */
bool span_trace(Span span, Arena *a, Origin *out);

static inline Span span_of(const Source *source, size_t start, size_t end)
{
    return (Span){source, (uint32_t)start, (uint32_t)end};
}

static inline Str span_text(Span span)
{
    return span.source ? str_slice(span.source->text, span.start, span.end) : (Str){0};
}

#endif
