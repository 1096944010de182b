/* One string as go-yaml writes it: plain, quoted, folded or as a literal block. */
#ifndef PREFLIGHT_TEMPLATE_MARSHAL_YAML_SCALAR_H
#define PREFLIGHT_TEMPLATE_MARSHAL_YAML_SCALAR_H

#include "base/core/buf.h"

enum { YAML_NO_FOLDING = -1, YAML_ROOT_INDENT = -1 };

/* Appends `text`, which is valid UTF-8, to the line that `out` ends with. `indent` is that of the
 * map or list that holds it. With `block_tabs`, a tab does not rule out a literal block, as in
 * go-yaml v3. True if that leaves the output at the start of a line. */
bool yaml_write_string(Buf *out, Str text, int indent, int width, bool block_tabs);

/* Whether `text` is short enough, and on one line, to stand before a colon. */
bool yaml_is_simple_key(Str text);

#endif
