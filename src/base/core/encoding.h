/* Base64 and base32 (standard alphabets, padded) as Go reads and writes them; hex; URL escapes. */
#ifndef PREFLIGHT_BASE_CORE_ENCODING_H
#define PREFLIGHT_BASE_CORE_ENCODING_H

#include "base/core/str.h"

Str base64_encode(Arena *a, Str bytes);
Str base32_encode(Arena *a, Str bytes);
Str hex_encode(Arena *a, Str bytes);
/* Writes `%XX` for each byte but letters, digits, `-._~` and those in `kept`. Followed by a NUL. */
Str percent_encode(Arena *a, Str bytes, const char *kept);

/* CR and LF are skipped. On false, `*bad_offset` (which may be NULL) is the byte that Go names in
 * "illegal base64 data at input byte N". */
bool base64_decode(Arena *a, Str text, Str *out, size_t *bad_offset);
bool base32_decode(Arena *a, Str text, Str *out, size_t *bad_offset);

#endif
