/* The two sources of results that do not repeat: the random generator and the wall clock. */
#ifndef PREFLIGHT_BASE_OS_ENTROPY_H
#define PREFLIGHT_BASE_OS_ENTROPY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Bytes fit for keys and passwords. False if the system has none to give. */
bool entropy_fill(void *into, size_t size);
/* Nanoseconds since 1970. */
int64_t entropy_clock(void);

#endif
