/* Counters that all threads share. They change once for a block, not for each allocation. */
#include "base/core/memory.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>

static atomic_size_t held, excused, refusals;

void memory_take(size_t size)
{
    if (atomic_fetch_add(&held, size) + size <= MEMORY_LIMIT + excused)
        return;
    held -= size;
    refusals++;
    GuardFailure failure = {.out_of_memory = true};
    snprintf(failure.message, sizeof failure.message,
             "it needs more than the memory limit of %d MiB for the whole run", MEMORY_LIMIT >> 20);
    guard_raise(failure);
}

void memory_give_back(size_t size)
{
    held -= size;
}

static void give_back_later(void *size)
{
    memory_give_back((size_t)(uintptr_t)size);
}

void memory_take_with(Arena *a, size_t size)
{
    memory_take(size);
    arena_defer(a, give_back_later, (void *)(uintptr_t)size);
}

size_t memory_refusals(void)
{
    return refusals;
}

void memory_excuse_held(void)
{
    size_t now = held;
    excused = MIN(now, MEMORY_EXCUSED);
}
