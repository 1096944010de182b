/* Keeps secrets out of the lines that we print: shows what is plainly harmless, hides the rest. */
#ifndef PREFLIGHT_DIAG_SECRETS_MASK_H
#define PREFLIGHT_DIAG_SECRETS_MASK_H

#include "base/core/source.h"
#include "template/engine/lineage.h"

/* The line that holds `at`; of a very long line, the few kilobytes around it. */
Span mask_window(Span at);

/* Whether some of the text at `at` is hidden, going by its own document. */
bool mask_is_secret(Arena *scratch, Span at);
/* Whether the line has a secret, or template code where one would stand. */
bool mask_is_near_secret(Arena *scratch, Span line);

/* The line with `*` for each hidden character, and for those of `also`, which may be empty. In
 * rendered text, what was made from a secret is hidden too. Each hidden part is added to `parts`,
 * unless that is NULL. */
Str mask_line(Arena *a, Span line, Span also, StrVec *parts);
/* A whole file. The values on `secret_lines`, which are trimmed, are hidden too. */
Str mask_file(Arena *a, Str text, const StrVec *secret_lines);
/* A line with all of its value hidden: `key: ***`. */
Str mask_value_of_line(Arena *a, Str line);

/* Adds the secrets that a traced value was made from, then each text made from them on the way. */
void mask_trace_value(Arena *a, Value value, StrVec *secrets);
/* The same for all that a traced file printed, but only for what `lookup` read of a Secret. */
void mask_trace_looked_up(Arena *a, const Output *output, StrVec *secrets);

#endif
