/* A finding: a diagnostic resolved to the lines that a person edits. It owns all its text, so it
 * outlives the input, and secrets in its excerpts are already masked. */
#ifndef PREFLIGHT_DIAG_FINDING_H
#define PREFLIGHT_DIAG_FINDING_H

#include "diag/diag.h"
#include "diag/secrets/known.h"

typedef struct {
    Str file;
    uint32_t line, column; /* from 1, in characters */
    uint32_t end_column;   /* one past the end, on the same line */
    Str text;              /* that line, masked; a very long one is cut to a window */
    uint32_t text_column;  /* the column of the first character of `text` */
    Str message;           /* for a related place */
} Place;

/* Values and flags to add to a `helm template` call. */
typedef struct {
    Str values_json; /* one JSON object; empty when there is no such setting */
    StrVec flags;    /* "--api-versions", "x/v1" */
    Str chart;       /* its path; empty for an operator template, whose values are its data */
    Str file;        /* a values file that shows the same fault, if there is one */
} Setting;

/* Replaces bytes of a file's decoded text. */
typedef struct {
    Str file;
    uint32_t start, end;
    Str replacement;
    uint32_t line;
    Str line_after; /* that line as it would then read */
} Edit;

typedef struct {
    const char *rule;
    Severity severity;
    Str message, help;
    Place at;
    VEC(Place) related; /* labels, then the values line or template, then the include chain */
    StrVec notes;
    StrVec rendered;       /* the rendered lines around the fault, masked; empty for plain files */
    size_t rendered_focus; /* which of them holds it */
    Str subject, ignored_rules; /* as in Diag */
    uint64_t cause;             /* a hash of the Diag's; 0 for none */
    bool cause_spans_objects;   /* as one blank value does; else it holds within `subject` */
    /* The kustomization in whose build it was found, until report_finish makes a note of that. A
     * fault in a base shows in each overlay; such findings share a place and a `gist`, which is a
     * hash of the message without the names that an overlay changes. */
    Str build;
    uint64_t gist;
    Setting witness, remedy;
    StrVec assignments; /* the --set flags of `options`, each before its masked argument */
    bool near_secret;   /* another release may have masked its line, subject or message otherwise */
    VEC(Edit) edits;    /* a verified fix, if there is one */
    const struct Options *options; /* of the input that it was found in */
} Finding;

/* Where a diagnostic's blame leads: its own span unless that is rendered text. */
Span diag_blamed_span(const Diag *d, Arena *scratch);

Place place_from_span(Arena *a, Span span);
Finding *finding_from_diag(Arena *a, const Diag *d);
/* Hides them in its message, help, notes and labels. */
void finding_hide(Finding *f, Arena *a, const KnownSecrets *known);
Finding *finding_copy(Arena *a, const Finding *f);
/* As its own place, or as a related one. */
bool finding_names_file(const Finding *f, Str path);

#endif
