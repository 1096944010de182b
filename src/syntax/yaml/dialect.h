/* Where libyaml 0.2.5 and the parser of Helm and kubectl (go-yaml v2, or Go's JSON decoder)
 * disagree. What only they accept is respelled for libyaml. Private to the loader. */
#ifndef PREFLIGHT_SYNTAX_YAML_DIALECT_H
#define PREFLIGHT_SYNTAX_YAML_DIALECT_H

#include "syntax/yaml/load.h"

/* From `at` in the respelled text on, offsets lie `shift` bytes later in the source. */
typedef struct {
    size_t at;
    ptrdiff_t shift;
} Respelling;

typedef struct {
    Span range;
    Str text; /* what libyaml reads */
    bool json;
    VEC(Respelling) respellings;
    size_t attempts;
} Reading;

Reading reading_start(Span range);

/* The offset in the source of a byte of `reading->text`. */
uint32_t reading_source_offset(const Reading *reading, size_t offset);

/* Respells the text if libyaml's `problem` is none for Helm; then it is worth reading again.
 * The offsets are in `reading->text`. */
bool reading_respell(Arena *a, Reading *reading, Str problem, size_t context_at, size_t problem_at);

/* What only libyaml accepts in a scalar: the other parser's words and their place, or empty. */
Str dialect_refusal(const Reading *reading, const Node *scalar, bool in_flow, Span *at);

#endif
