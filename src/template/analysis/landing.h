/* Where in a YAML document an action's output will land, judged from the template's own text.
 * It is a guide for choosing values, never evidence for a finding. */
#ifndef PREFLIGHT_TEMPLATE_ANALYSIS_LANDING_H
#define PREFLIGHT_TEMPLATE_ANALYSIS_LANDING_H

#include "syntax/yaml/nesting.h"

typedef enum {
    LANDING_NOWHERE,
    LANDING_FRAGMENT, /* part of a scalar or of a key */
    LANDING_VALUE,    /* after `key:` or `-` on their line */
    LANDING_LINES,    /* lines of its own */
    LANDING_TEXT,     /* lines of its own in a block scalar */
} LandingKind;

typedef struct {
    LandingKind kind;
    const YamlLevel *level;    /* whose value it is, or is part of */
    const YamlLevel *previous; /* the innermost level of the line above */
    Str api_version, object_kind;
    bool indented; /* it goes through indent or nindent */
} Landing;

enum { CURSOR_LINE_BYTES = 120 };

/* Follows a template's text. Start from {0}; copy it to return to a place. */
typedef struct {
    const YamlLevel *level;
    Str api_version, object_kind;
    int margin; /* what the indent calls around the running helper add to each line */
    bool indented;
    int column;
    size_t len;
    char line[CURSOR_LINE_BYTES]; /* the start of the current line, after `column` spaces */
} Cursor;

void cursor_write(Cursor *cursor, Arena *a, Str text);
/* Where a value printed now would land. */
Landing cursor_landing(const Cursor *cursor, Arena *a);
/* Steps over a printed value. */
void cursor_skip_value(Cursor *cursor, Arena *a);

#endif
