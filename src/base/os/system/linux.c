/* system.h for Linux. */
#include "base/os/system/system.h"

#ifdef __linux__

#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

size_t system_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

int64_t system_thread_id(void)
{
    return gettid();
}

const void *system_find_last_byte(const void *start, int byte, size_t size)
{
    return memrchr(start, byte, size);
}

/* glibc's qsort is a merge sort. */
void system_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    qsort(items, count, size, compare);
}

void system_prefer_huge_pages(void *start, size_t size)
{
    madvise(start, size, MADV_HUGEPAGE);
}

void system_map_pages_now(void *start, size_t size)
{
#ifdef MADV_POPULATE_WRITE /* since Linux 5.14 */
    enum { PAGE = 4096 };
    madvise((char *)start - (uintptr_t)start % PAGE, size, MADV_POPULATE_WRITE);
#else
    (void)start, (void)size;
#endif
}

/* glibc hands a large block back as it is freed, and the next one takes a fault for every page. */
void system_keep_freed_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
    mallopt(M_TOP_PAD, 1 << 20);
#endif
}

locale_t system_unicode_locale(void)
{
    return newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

int64_t system_modified_time(const struct stat *status)
{
    return status->st_mtim.tv_sec * 1000000000LL + status->st_mtim.tv_nsec;
}

char **system_environment(void)
{
    return environ;
}

int system_pipe(int ends[2])
{
    return pipe2(ends, O_CLOEXEC);
}

int system_socket_pair(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
}

/* Nothing is left to do: the descriptors were marked as they were made. */
void system_keep_descriptors_private(posix_spawn_file_actions_t *actions,
                                     posix_spawnattr_t *attributes)
{
    (void)actions, (void)attributes;
}

const char *system_library_name(SystemLibrary library)
{
    static const char *const files[] = {
        [LIBRARY_ARCHIVE] = "libarchive.so.13",
        [LIBRARY_CRYPT] = "libcrypt.so.1",
        [LIBRARY_CRYPTO] = "libcrypto.so.3",
        [LIBRARY_CURL] = "libcurl.so.4",
    };
    return files[library];
}

void *system_library_open(SystemLibrary library)
{
    return dlopen(system_library_name(library), RTLD_LAZY | RTLD_LOCAL);
}

#endif
