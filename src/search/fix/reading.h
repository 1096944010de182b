/* Private to src/search/fix: one way to read a document whose indentation has slipped. It gives
 * each line a column, and is then parsed and checked as text, with no render. */
#ifndef PREFLIGHT_SEARCH_FIX_READING_H
#define PREFLIGHT_SEARCH_FIX_READING_H

#include "search/fix/verdict.h"
#include "syntax/yaml/line.h"

/* A line of the document as it was found. */
typedef struct {
    Span span;
    YamlLine yaml;
} FoundLine;

typedef VEC(FoundLine) FoundLines;

/* What a reading does to one line. */
typedef struct {
    int columns;
    bool loses_dash; /* a space takes its place */
} LineChange;

typedef struct {
    const Document *document;
    /* What the checks let pass, but nobody writes: a label or limit with no value, an object with
     * no name, a stray key in the metadata of an unknown kind. */
    size_t misfits;
    size_t text_lines;   /* in block scalars */
    size_t fields;       /* keys that the schema knows where they stand */
    bool swallows_field; /* it moves what may be a field into a map that takes any key */
} Reading;

FoundLines reading_lines(Arena *a, Span document);

/* `changes` has one entry for each line. */
Reading reading_make(const FixSubject *subject, Arena *a, const FoundLines *lines,
                     const LineChange *changes);

#endif
