/* The account of the whole process's memory. One arena has a limit of its own; this one bounds
 * their sum, over all threads. */
#ifndef PREFLIGHT_BASE_CORE_MEMORY_H
#define PREFLIGHT_BASE_CORE_MEMORY_H

#include "base/core/arena.h"

/* What is left to 2 GiB is for MEMORY_EXCUSED, thread stacks and the libraries. */
enum { MEMORY_LIMIT = 1408 << 20, MEMORY_EXCUSED = 256 << 20 };

/* Past the limit, it unwinds as when the system has no more. */
void memory_take(size_t size);
void memory_give_back(size_t size);

/* For what a library holds, until `a` is released. */
void memory_take_with(Arena *a, size_t size);

/* How often the limit has been met so far. Work that ran beside other work while this rose may
 * have failed through no fault of its own. */
size_t memory_refusals(void);
/* Stops counting what is held now, up to MEMORY_EXCUSED, so that the next piece of work has the
 * same room whatever came before it. */
void memory_excuse_held(void);

#endif
