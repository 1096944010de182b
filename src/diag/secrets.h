/* Finds secret values in text by its shape, since the text may be a template or may not parse. */
#ifndef PREFLIGHT_DIAG_SECRETS_H
#define PREFLIGHT_DIAG_SECRETS_H

#include "base/core/str.h"

/* One bit for each byte of `text`, which must start at the start of a document. Linear time. */
uint8_t *secrets_find(Arena *a, Str text);
/* Where the second document starts, or the end of `text`. */
size_t secrets_document_end(Str text);
void secrets_set(uint8_t *bits, size_t offset, size_t count, bool secret);

static inline bool secrets_has(const uint8_t *bits, size_t offset)
{
    return bits[offset / 8] >> offset % 8 & 1;
}

#endif
