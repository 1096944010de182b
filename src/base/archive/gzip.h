/* How well bytes compress. */
#ifndef PREFLIGHT_BASE_ARCHIVE_GZIP_H
#define PREFLIGHT_BASE_ARCHIVE_GZIP_H

#include "base/core/str.h"

/* Their size after `gzip -9`. False if libarchive is missing or fails. */
bool gzip_size(Str bytes, size_t *out);

#endif
