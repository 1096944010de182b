/* Finds what to hide in a text, which may be a template or a Dockerfile, and need not parse. */
#ifndef PREFLIGHT_DIAG_SECRETS_SCAN_H
#define PREFLIGHT_DIAG_SECRETS_SCAN_H

#include "diag/secrets/marks.h"
#include "syntax/yaml/line.h"

/* `text` must start at the start of a document. Actions count as text. Linear time. */
Marks scan_text(Arena *a, Str text);
/* The same for one string: the value of `key`, or an argument after the flag `key`. */
Marks scan_value(Arena *a, Str key, Str text);

/* A line's value without its quotes and its comment. */
Str scan_bare_value(const YamlLine *line);

/* Where the second document starts, or the end of `text`. */
size_t scan_document_end(Str text);

#endif
