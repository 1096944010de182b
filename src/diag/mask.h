/* Keeps secret values out of what we print. */
#ifndef PREFLIGHT_DIAG_MASK_H
#define PREFLIGHT_DIAG_MASK_H

#include "base/core/source.h"

/* Whether a key's name says that its value is a secret: `password`, `apiKey`, `DB_TOKEN`, but
 * not `secretName` or `existingSecret`. */
bool mask_is_secret_key(Str key);

/* Whether the text at `at` is a secret value: the data of a Secret, the value of a secret key or
 * environment variable, a private key, or the password in a URL. */
bool mask_is_secret(Arena *scratch, Span at);

/* The line that holds `at`; of a very long line, the few kilobytes around it. */
Span mask_window(Span at);

/* The line with each character of a secret value replaced by `*`, and those of `also`, which
 * may be empty. */
Str mask_line(Arena *a, Span line, Span also);

#endif
