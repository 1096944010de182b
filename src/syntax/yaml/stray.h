/* Lines that git, a terminal or an editor leaves in a file, and that are no part of its YAML. */
#ifndef PREFLIGHT_SYNTAX_YAML_STRAY_H
#define PREFLIGHT_SYNTAX_YAML_STRAY_H

#include "base/core/source.h"

typedef enum { STRAY_NONE, STRAY_CONFLICT_MARKER, STRAY_COMMAND, STRAY_SLASHES } StrayKind;

typedef struct {
    StrayKind kind;
    Span line;
} StrayLine;

/* The first of them in a document that could not be read. A conflict marker counts anywhere, since
 * the two sides may clash before the parser meets it; any other counts up to `failed_at`. */
StrayLine yaml_find_stray_line(Span document, uint32_t failed_at);

bool stray_is_conflict_marker(Str line);

/* kubectl and Helm cut a file only at a `---` that follows a line feed, and read one document of
 * each piece. If `document` is the last of those that are lost so, as the second of
 * `a: 1\r---\rb: 2` is, gives the `---` before it. Else the span has no source. */
Span yaml_find_unseen_separator(Span document);

#define STRAY_CONFLICT_CAUSE "this is a marker of a merge conflict that was never resolved"
#define STRAY_CONFLICT_HELP "keep one side, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines"

#endif
