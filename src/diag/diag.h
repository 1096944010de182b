/* Diagnostics as checks emit them: on spans, which may lie in rendered text. They live only as
 * long as that text; finding.h turns them into what is reported. */
#ifndef PREFLIGHT_DIAG_DIAG_H
#define PREFLIGHT_DIAG_DIAG_H

#include "base/core/source.h"

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

const char *severity_name(Severity severity);
bool severity_parse(Str name, Severity *out);

/* What to point at when the span is rendered text. */
typedef enum {
    BLAME_CONTENT,  /* what it says: the values line that supplied it, else the template */
    BLAME_USE,      /* the same, but for a name from a helper: the line that asks for it */
    BLAME_LAYOUT,   /* where it sits: the indent or nindent number, else the template */
    BLAME_TEMPLATE, /* the template text or action that printed it */
} Blame;

typedef struct {
    Span at;
    Str message;
} Label;

/* An indentation fault's cure: move these whole lines by `columns` (negative: to the left). */
typedef struct {
    Span lines;
    int columns;
} Shift;

typedef struct {
    const char *rule;
    Severity severity;
    Blame blame;
    /* A key that is misplaced or mistyped also seems to be missing. Where an object has a
     * diagnostic of the first kind, the engine drops those of the second. */
    bool is_stray_key, is_absence;
    bool is_near_miss;    /* the value is all but one of those allowed */
    bool asks_for_values; /* the chart refuses on purpose, as with `required` or `fail` */
    Span at;
    Str message; /* stands alone, in lower case, with no full stop */
    Str help;
    /* Findings of one rule about one subject that have the same cause are shown as one: the
     * volume's name, for each mount of it. Empty for a finding that stands alone. */
    Str cause;
    VEC(Label) labels;
    StrVec notes;
    VEC(Shift) shifts; /* alternatives, the likeliest first */
    Str subject;       /* "DaemonSet/agent"; the engine sets it */
    Str ignored_rules; /* that object's preflight/ignore annotation; the engine sets it */
    Arena *arena;
} Diag;

/* Something that could not be checked, and the flag or step that would check it. */
typedef struct {
    Str what, why;
} Unchecked;

/* `Diags diags = {.arena = a};` */
typedef struct {
    Arena *arena;
    VEC(Diag *) list;
    VEC(Unchecked) unchecked;
} Diags;

Diag *diag_add(Diags *diags, const char *rule, Severity severity, Span at, const char *format, ...)
    __attribute__((format(printf, 5, 6)));
Diag *diag_vadd(Diags *diags, const char *rule, Severity severity, Span at, const char *format,
                va_list args) __attribute__((format(printf, 5, 0)));
void diag_help(Diag *d, const char *format, ...) __attribute__((format(printf, 2, 3)));
void diag_note(Diag *d, const char *format, ...) __attribute__((format(printf, 2, 3)));
void diag_label(Diag *d, Span at, const char *format, ...) __attribute__((format(printf, 3, 4)));
void diag_shift(Diag *d, Span lines, int columns);

/* Copies both strings. Repeats are dropped when the report is put together. */
void diags_unchecked(Diags *diags, Str what, Str why);

#endif
