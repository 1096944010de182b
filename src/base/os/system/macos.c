/* system.h for macOS. `make compile-macos` compiles it on Linux. */
#include "base/os/system/system.h"

#ifdef __APPLE__

#include <crt_externs.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

size_t system_core_count(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (size_t)cores : 1;
}

int64_t system_thread_id(void)
{
    uint64_t id = 0;
    pthread_threadid_np(NULL, &id);
    return (int64_t)id;
}

const void *system_find_last_byte(const void *start, int byte, size_t size)
{
    const unsigned char *bytes = start;
    while (size-- > 0)
        if (bytes[size] == (unsigned char)byte)
            return bytes + size;
    return NULL;
}

/* mergesort refuses items of under 4 bytes, and fails when it gets no memory. */
void system_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (mergesort(items, count, size, compare) != 0)
        qsort(items, count, size, compare);
}

/* macOS has none of these hints. */
void system_prefer_huge_pages(void *start, size_t size)
{
    (void)start, (void)size;
}

void system_map_pages_now(void *start, size_t size)
{
    (void)start, (void)size;
}

void system_keep_freed_memory(void)
{
}

locale_t system_unicode_locale(void)
{
    return newlocale(LC_CTYPE_MASK, "en_US.UTF-8", (locale_t)0);
}

int64_t system_modified_time(const struct stat *status)
{
    return status->st_mtimespec.tv_sec * 1000000000LL + status->st_mtimespec.tv_nsec;
}

char **system_environment(void)
{
    return *_NSGetEnviron();
}

int system_pipe(int ends[2])
{
    return pipe(ends);
}

int system_socket_pair(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
}

/* macOS cannot make a pipe and mark it close-on-exec in one step, and another thread may start a
 * program in between. So the child is told to inherit nothing but the three standard streams. */
void system_keep_descriptors_private(posix_spawn_file_actions_t *actions,
                                     posix_spawnattr_t *attributes)
{
    short flags = 0;
    posix_spawnattr_getflags(attributes, &flags);
    posix_spawnattr_setflags(attributes, (short)(flags | POSIX_SPAWN_CLOEXEC_DEFAULT));
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) != -1)
            posix_spawn_file_actions_addinherit_np(actions, fd);
}

static const struct {
    const char *formula, *file, *name;
} libraries[] = {
    [LIBRARY_ARCHIVE] = {"libarchive", "libarchive.13.dylib", "Homebrew's libarchive"},
    [LIBRARY_CRYPT] = {"libxcrypt", "libcrypt.2.dylib", "Homebrew's libxcrypt"},
    [LIBRARY_CRYPTO] = {"openssl@3", "libcrypto.3.dylib", "Homebrew's openssl@3"},
    [LIBRARY_CURL] = {"curl", "libcurl.4.dylib", "Homebrew's curl"},
};

const char *system_library_name(SystemLibrary library)
{
    return libraries[library].name;
}

/* Homebrew keeps most of these out of its `lib` folder, so each is opened in its formula's own:
 * /opt/homebrew/opt/curl/lib/libcurl.4.dylib. The path must be absolute, because dlopen would look
 * for any other in the working directory, which may be a stranger's repository. */
void *system_library_open(SystemLibrary library)
{
    const char *prefixes[] = {getenv("HOMEBREW_PREFIX"), "/opt/homebrew", "/usr/local"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        if (!prefixes[i] || prefixes[i][0] != '/')
            continue;
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/opt/%s/lib/%s", prefixes[i], libraries[library].formula,
                 libraries[library].file);
        void *handle = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
        if (handle)
            return handle;
    }
    return NULL;
}

#endif
