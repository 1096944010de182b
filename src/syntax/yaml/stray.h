/* Lines that git or a terminal leaves in a file, and that are no part of its YAML. */
#ifndef PREFLIGHT_SYNTAX_YAML_STRAY_H
#define PREFLIGHT_SYNTAX_YAML_STRAY_H

#include "base/core/source.h"

typedef enum { STRAY_NONE, STRAY_CONFLICT_MARKER, STRAY_COMMAND } StrayKind;

typedef struct {
    StrayKind kind;
    Span line;
} StrayLine;

/* The first of them in a document that could not be read. A conflict marker counts anywhere, since
 * the two sides may clash before the parser meets it; a command counts up to `failed_at`. */
StrayLine yaml_find_stray_line(Span document, uint32_t failed_at);

#endif
