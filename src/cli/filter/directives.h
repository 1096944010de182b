/* Finds the suppressions that are written in a YAML file, a template or a Dockerfile, and the
 * lines that each covers. It goes by lines and indentation, since a template does not parse. */
#ifndef PREFLIGHT_CLI_FILTER_DIRECTIVES_H
#define PREFLIGHT_CLI_FILTER_DIRECTIVES_H

#include "base/core/source.h"

typedef enum {
    DIRECTIVE_COMMENT,    /* covers its own line, or the next, and the block below that */
    DIRECTIVE_FILE,       /* covers the file */
    DIRECTIVE_ANNOTATION, /* covers the document that it is in */
} DirectiveKind;

/* One rule of one comment or annotation. */
typedef struct {
    DirectiveKind kind;
    Span rule; /* its name; for a comment that names none, an empty span at its end */
    uint32_t first_line, last_line;
} Directive;

typedef VEC(Directive) Directives;

/* In the order written. */
Directives directives_scan(Arena *a, const Source *source);

/* Takes the next name off a list of rules, which has commas or spaces between them. */
bool directives_next_rule(Str *rest, Str *rule);

#endif
