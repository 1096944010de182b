/* Sixteen bytes at a time, for the few scans that every byte of input goes through. A comparison
 * of two Bytes gives one that is nonzero where it holds. */
#ifndef PREFLIGHT_BASE_CORE_BYTES_H
#define PREFLIGHT_BASE_CORE_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef int8_t Bytes __attribute__((vector_size(16))); /* signed: what is not ASCII is negative */

static inline Bytes bytes_at(const char *from)
{
    Bytes bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

static inline bool bytes_any(Bytes bytes)
{
    uint64_t halves[2];
    memcpy(halves, &bytes, sizeof halves);
    return halves[0] | halves[1];
}

static inline bool bytes_ends_equal(const char *a, const char *b, size_t len, size_t width)
{
    return memcmp(a, b, width) == 0 && memcmp(a + len - width, b + len - width, width) == 0;
}

/* For the hottest comparisons of keys, most of which are too short to be worth a call. */
static inline bool bytes_equal(const char *a, const char *b, size_t len)
{
    if (len >= 8)
        return len <= 16 ? bytes_ends_equal(a, b, len, 8) : memcmp(a, b, len) == 0;
    if (len >= 4)
        return bytes_ends_equal(a, b, len, 4);
    return len >= 2 ? bytes_ends_equal(a, b, len, 2) : len == 0 || *a == *b;
}

#endif
