/* Preloaded by test_allocations.py: fails allocation number $FAIL_ALLOCATION, counted from 1, and
 * with 0 prints how many there were. For glibc, and one thread. */
#include <errno.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* NOLINTBEGIN: the names are glibc's, and an allocator has nowhere to count but a global. */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *old, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

static long made, doomed;

__attribute__((constructor)) static void start(void)
{
    const char *number = getenv("FAIL_ALLOCATION");
    made = 0;
    doomed = number ? atol(number) : -1;
}

__attribute__((destructor)) static void finish(void)
{
    if (doomed == 0)
        fprintf(stderr, "%ld\n", made);
}

static bool fails(void)
{
    if (++made != doomed)
        return false;
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size)
{
    return fails() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return fails() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *old, size_t size)
{
    return fails() ? NULL : __libc_realloc(old, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return fails() ? NULL : __libc_memalign(alignment, size);
}
/* NOLINTEND */
