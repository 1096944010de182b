/* Sixteen bytes at a time, for the few scans that every byte of input goes through. A comparison
 * of two Bytes gives one that is nonzero where it holds. */
#ifndef PREFLIGHT_BASE_BYTES_H
#define PREFLIGHT_BASE_BYTES_H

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

#endif
