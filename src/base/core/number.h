/* Numbers as text, as Go's strconv writes them. */
#ifndef PREFLIGHT_BASE_CORE_NUMBER_H
#define PREFLIGHT_BASE_CORE_NUMBER_H

#include "base/core/buf.h"

/* strconv.FormatFloat with verb e, E, f, g or G. Precision -1 is the shortest that reads back as
 * the same number of `bits` (32 or 64). */
void format_append_float(Buf *out, double f, char verb, int precision, int bits);

void format_append_int(Buf *out, int64_t i);

#endif
