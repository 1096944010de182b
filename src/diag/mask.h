/* Keeps secret values out of what we print. */
#ifndef PREFLIGHT_DIAG_MASK_H
#define PREFLIGHT_DIAG_MASK_H

#include "base/source.h"

/* Whether a key's name says that its value is a secret: `password`, `apiKey`, `DB_TOKEN`, but
 * not `secretName` or `existingSecret`. */
bool mask_is_secret_key(Str key);

/* Whether the text at `at` is a secret value: the data of a Secret, the value of a secret key or
 * environment variable, a private key, or the password in a URL. */
bool mask_is_secret(Span at);

/* The line (from source_line_at) with each character of a secret value replaced by `*`. */
Str mask_line(Arena *a, Span line);

#endif
