/* Atomic replacement of a file: write beside it, flush, rename. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "base/os/system/system.h"

/* These return 0 or an errno value. */

static int write_all(int fd, Str bytes)
{
    while (bytes.len) {
        ssize_t count = write(fd, bytes.ptr, bytes.len);
        if (count < 0 && errno != EINTR)
            return errno;
        bytes = str_drop(bytes, (size_t)MAX(count, 0));
    }
    return 0;
}

static int fill(int fd, const struct stat *original, Str bytes)
{
    if (original) {
        /* Only root may give a file away; for others it becomes theirs, as with any editor. */
        if (fchown(fd, original->st_uid, original->st_gid) != 0 && errno != EPERM &&
            errno != EINVAL)
            return errno;
        if (fchmod(fd, original->st_mode & 07777) != 0)
            return errno;
    }
    int error = write_all(fd, bytes);
    return error || fsync(fd) == 0 ? error : errno;
}

static int replace(const char *path, const char *temporary, const struct stat *original, Str bytes)
{
    int fd = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, original ? 0600 : 0666);
    if (fd < 0)
        return errno;
    int error = fill(fd, original, bytes);
    if (close(fd) != 0 && !error)
        error = errno;
    if (!error && rename(temporary, path) != 0)
        error = errno;
    if (error)
        unlink(temporary);
    return error;
}

/* A device or pipe, such as /dev/stdout, must be written to and never replaced. */
static int write_in_place(const char *path, Str bytes)
{
    int fd = open(path, O_WRONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (fd < 0)
        return errno;
    fcntl(fd, F_SETFL, 0);
    int error = write_all(fd, bytes);
    return close(fd) != 0 && !error ? errno : error;
}

bool file_write_atomic(Arena *a, Str path, Str bytes, Str *why)
{
    struct stat original;
    bool exists = stat(str_cstr(a, path), &original) == 0;
    int error;
    if (!exists && errno == ELOOP) {
        error = ELOOP;
    } else if (exists && !S_ISREG(original.st_mode)) {
        error = write_in_place(str_cstr(a, path), bytes);
    } else {
        file_real_path(a, path, &path);
        const char *target = str_cstr(a, path);
        Str name = str_format(a, ".preflight-%lld-%lld.tmp", (long long)system_thread_id(),
                              (long long)process_milliseconds());
        const char *temporary = path_join(a, path_dir(path), name).ptr;

        /* Ctrl-C waits until the temporary file is renamed or removed. Pool threads block every
         * signal, so no other thread takes it meanwhile. */
        sigset_t all, before;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, &before);
        error = replace(target, temporary, exists ? &original : NULL, bytes);
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    }
    if (error)
        *why = file_error_text(error);
    return !error;
}
