/* Preloaded by test_allocations.py. At each allocation it forks a copy in which that one fails, and
 * waits for it, which is far quicker than a fresh run for each. The file $ALLOCATION_LOG gets each
 * copy's output, a NUL, its wait status and a NUL. For glibc, and one thread. */
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* NOLINTBEGIN: the names are glibc's, and an allocator has nowhere to count but a global. */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *old, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

enum { FIRST_FILE = 3, FILES = 8, LOG = 100 };

static bool is_original;

__attribute__((constructor)) static void start(void)
{
    int log = open(getenv("ALLOCATION_LOG"), O_WRONLY | O_CREAT | O_APPEND, 0600);
    is_original = dup2(log, LOG) == LOG;
    close(log);
}

static bool fails(void)
{
    if (!is_original)
        return false;
    /* The copy shares the position of every open file. */
    off_t positions[FILES];
    int error = errno, status = -1;
    for (int i = 0; i < FILES; i++)
        positions[i] = lseek(FIRST_FILE + i, 0, SEEK_CUR);
    pid_t copy = _Fork();
    if (copy == 0) {
        is_original = false;
        dup2(LOG, STDOUT_FILENO);
        dup2(LOG, STDERR_FILENO);
        errno = ENOMEM;
        return true;
    }
    waitpid(copy, &status, 0);
    char record[16];
    if (write(LOG, record, (size_t)snprintf(record, sizeof record, "%c%d%c", 0, status, 0)) < 0)
        abort();
    for (int i = 0; i < FILES; i++)
        lseek(FIRST_FILE + i, positions[i], SEEK_SET);
    errno = error;
    return false;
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
