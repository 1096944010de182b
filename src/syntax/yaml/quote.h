/* For the small documents that preflight writes itself. Helm's toYaml is in src/codec. */
#ifndef PREFLIGHT_SYNTAX_YAML_QUOTE_H
#define PREFLIGHT_SYNTAX_YAML_QUOTE_H

#include "base/core/buf.h"

/* Appends a scalar that reads back as this string, on one line, in a block or between brackets. */
void yaml_add_quoted(Buf *out, Str text);
Str yaml_quoted(Arena *a, Str text);

#endif
