/* Reading files and folders. */
#include "base/os/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/core/guard.h"
#include "base/core/map.h"
#include "base/core/utf8.h"
#include "base/core/watch.h"
#include "base/os/path.h"
#include "base/os/system/system.h"

struct FileStream {
    int fd;
    uint64_t size;
    bool is_pipe; /* or stdin: what is read is gone */
};

Str file_error_text(int error)
{
    switch (error) {
    case ENOENT:
        return S("no such file or folder");
    case EACCES:
    case EPERM:
        return S("permission denied");
    case EISDIR:
        return S("it is a folder");
    case ENOTDIR:
        return S("part of the path is not a folder");
    case ELOOP:
        return S("its links form a loop");
    case ENAMETOOLONG:
        return S("the name is too long");
    case ENOSPC:
    case EDQUOT:
        return S("no space left on the device");
    case EROFS:
        return S("the file system is read-only");
    case EFBIG:
        return S("the file would exceed the size that the system allows");
    case EPIPE:
        return S("the pipe was closed");
    default:
        return str_from(strerror(error));
    }
}

static bool fail(Str *why, int error)
{
    *why = file_error_text(error);
    return false;
}

/* Every path goes to the system through here. A NUL inside one would make the system see another
 * file than the one we checked. */
static const char *system_path(Str path, Access access, char buffer[PATH_MAX])
{
    watch_note(access, path);
    if (path.len >= PATH_MAX || str_find_char(path, '\0') != STR_NONE)
        path = S("");
    if (path.len)
        memcpy(buffer, path.ptr, path.len);
    buffer[path.len] = '\0';
    return buffer;
}

static FileKind kind_of(mode_t mode)
{
    return S_ISREG(mode)   ? FILE_REGULAR
           : S_ISDIR(mode) ? FILE_DIRECTORY
           : S_ISLNK(mode) ? FILE_LINK
                           : FILE_SPECIAL;
}

static FileInfo info_at(int dir, const char *path, int flags)
{
    struct stat status;
    if (fstatat(dir, path, &status, flags) != 0)
        return (FileInfo){FILE_MISSING, .denied = errno != ENOENT && errno != ENOTDIR};
    return (FileInfo){kind_of(status.st_mode), (uint64_t)status.st_size,
                      status.st_mode & 07777,  system_modified_time(&status),
                      status.st_ino,           status.st_mode & S_IFMT};
}

static FileInfo info_of(Str path, int flags)
{
    char buffer[PATH_MAX];
    const Source *substitute = watch_substitute(path);
    if (substitute)
        return (FileInfo){FILE_REGULAR, substitute->text.len, .type = S_IFREG};
    return info_at(AT_FDCWD, system_path(path, ACCESS_LOOK, buffer), flags);
}

FileInfo file_info(Str path)
{
    return info_of(path, 0);
}

FileInfo file_link_info(Str path)
{
    return info_of(path, AT_SYMLINK_NOFOLLOW);
}

void file_close(FileStream *stream)
{
    if (stream->fd >= 0)
        close(stream->fd);
    stream->fd = -1;
}

static void close_stream(void *stream)
{
    file_close(stream);
}

/* Opening never waits: a FIFO that nobody writes to then reads as empty. */
static bool open_stream(FileStream *stream, Str path, bool pipes, Str *why)
{
    char buffer[PATH_MAX];
    struct stat status;
    bool is_stdin = pipes && str_is(path, "-");
    stream->fd = is_stdin ? dup(STDIN_FILENO)
                          : open(system_path(path, ACCESS_READ, buffer),
                                 O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (stream->fd < 0 || fstat(stream->fd, &status) != 0)
        return fail(why, errno);
    if (S_ISDIR(status.st_mode))
        return fail(why, EISDIR);
    stream->size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    stream->is_pipe = is_stdin || !S_ISREG(status.st_mode);
    if (S_ISREG(status.st_mode))
        return true;
    if (!pipes) {
        *why = S("it is a pipe, socket or device, not a regular file");
        return false;
    }
    fcntl(stream->fd, F_SETFL, fcntl(stream->fd, F_GETFL) & ~O_NONBLOCK);
    return true;
}

static bool read_to_end(Arena *a, const FileStream *stream, size_t limit, Str *bytes, Str *why)
{
    Buf text = {.arena = a};
    while (stream->size <= limit && text.len <= limit) {
        /* Two spare bytes: one read then sees the end, and the NUL fits. */
        buf_reserve(&text, text.len ? 2 : stream->size ? stream->size + 2 : 4096);
        ssize_t count = read(stream->fd, text.ptr + text.len, text.cap - text.len - 1);
        if (count < 0 && errno != EINTR)
            return fail(why, errno);
        if (count == 0) {
            buf_cstr(&text);
            *bytes = buf_str(&text);
            return true;
        }
        text.len += (size_t)MAX(count, 0);
    }
    *why = limit >> 20 ? str_format(a, "it is larger than the size limit of %zu MiB", limit >> 20)
                       : str_format(a, "it is larger than the size limit of %zu bytes", limit);
    return false;
}

/* A pipe gives its bytes once, and several charts may need them, or one chart twice. */
static bool read_pipe(Str path, const FileStream *stream, size_t limit, Str *bytes, Str *why)
{
    typedef struct {
        Str bytes, why;
    } Drained;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static Arena kept;
    static Map by_path;
    GuardCleanup locked;
    guard_lock(&locked, &lock);
    Drained *pipe = map_get(&by_path, path);
    if (!pipe) {
        pipe = NEW(&kept, Drained);
        pipe->why = S("memory ran out while it was read");
        map_put(&kept, &by_path, str_copy(&kept, path), pipe);
        read_to_end(&kept, stream, limit, &pipe->bytes, &pipe->why);
    }
    guard_pop(&locked);
    *bytes = pipe->bytes;
    *why = pipe->why;
    return bytes->ptr != NULL;
}

static bool read_whole(Arena *a, Str path, bool pipes, size_t limit, Str *bytes, Str *why)
{
    const Source *substitute = watch_substitute(path);
    if (substitute) {
        *bytes = substitute->text;
        return true;
    }
    FileStream stream = {.fd = -1};
    GuardCleanup cleanup;
    guard_push(&cleanup, close_stream, &stream);
    bool ok = open_stream(&stream, path, pipes, why) &&
              (stream.is_pipe ? read_pipe(path, &stream, limit, bytes, why)
                              : read_to_end(a, &stream, limit, bytes, why));
    guard_pop(&cleanup);
    return ok;
}

bool file_read(Arena *a, Str path, size_t limit, Str *bytes, Str *why)
{
    return read_whole(a, path, false, limit, bytes, why);
}

bool file_read_argument(Arena *a, Str path, size_t limit, Str *bytes, Str *why)
{
    return read_whole(a, path, true, limit, bytes, why);
}

static Source *load(Arena *a, Str path, bool pipes, Str *why)
{
    Str bytes;
    if (!read_whole(a, path, pipes, FILE_SIZE_LIMIT, &bytes, why))
        return NULL;
    Str text = text_decode(a, bytes, NULL);
    if (text_is_wide(text)) {
        *why = S(TEXT_WIDE_CAUSE);
        return NULL;
    }
    /* To Git and Docker such a file is one line. A pipe holds YAML or a log. */
    bool is_yaml = pipes || path_has_extension(path, ".yaml") || path_has_extension(path, ".yml") ||
                   path_has_extension(path, ".json");
    path = str_copy(a, path);
    return is_yaml ? source_new_yaml(a, path, text) : source_new(a, path, text);
}

Source *file_load(Arena *a, Str path, Str *why)
{
    return load(a, path, false, why);
}

Source *file_load_argument(Arena *a, Str path, Str *why)
{
    return load(a, path, true, why);
}

FileStream *file_open(Arena *a, Str path, Str *why)
{
    FileStream *stream = NEW(a, FileStream);
    stream->fd = -1;
    arena_defer(a, close_stream, stream);
    if (open_stream(stream, path, false, why))
        return stream;
    file_close(stream);
    return NULL;
}

int64_t file_read_at(FileStream *stream, uint64_t offset, void *into, size_t size, Str *why)
{
    ssize_t count;
    do
        count = pread(stream->fd, into, size, (off_t)offset);
    while (count < 0 && errno == EINTR);
    if (count < 0)
        fail(why, errno);
    return count;
}

static int compare_entries(const void *a, const void *b)
{
    return str_cmp(((const DirEntry *)a)->name, ((const DirEntry *)b)->name);
}

static void close_dir(void *dir)
{
    closedir(dir);
}

bool dir_list(Arena *a, Str path, DirEntries *entries, Str *why)
{
    char buffer[PATH_MAX];
    DIR *dir = opendir(system_path(path, ACCESS_LIST, buffer));
    if (!dir)
        return fail(why, errno);
    GuardCleanup cleanup;
    guard_push(&cleanup, close_dir, dir);
    *entries = (DirEntries){0};
    for (const struct dirent *entry; (entry = readdir(dir));) {
        Str name = str_from(entry->d_name);
        if (STR_IN(name, ".", ".."))
            continue;
        FileKind kind = entry->d_type == DT_UNKNOWN
                            ? info_at(dirfd(dir), entry->d_name, AT_SYMLINK_NOFOLLOW).kind
                            : kind_of(DTTOIF(entry->d_type));
        VEC_PUSH(a, entries, (DirEntry){str_copy(a, name), kind});
    }
    guard_pop(&cleanup);
    sort_items(entries->items, entries->len, sizeof *entries->items, compare_entries);
    return true;
}

bool dir_create(Arena *a, Str path, Str *why)
{
    path = path_clean(a, path);
    if (file_info(path).kind == FILE_DIRECTORY)
        return true;
    Str parent = path_dir(path);
    if (!str_eq(parent, path) && !dir_create(a, parent, why))
        return false;
    /* Another process may have made it meanwhile. */
    if (mkdir(path.ptr, 0777) == 0 || (errno == EEXIST && file_info(path).kind == FILE_DIRECTORY))
        return true;
    return fail(why, errno == EEXIST ? ENOTDIR : errno);
}

Str dir_current(Arena *a)
{
    char buffer[PATH_MAX];
    return getcwd(buffer, sizeof buffer) ? str_copy(a, str_from(buffer)) : S("/");
}

bool file_real_path(Arena *a, Str path, Str *real)
{
    char buffer[PATH_MAX], resolved[PATH_MAX];
    const Source *substitute = watch_substitute(path);
    if (substitute) {
        *real = substitute->path;
        return true;
    }
    if (!realpath(system_path(path, ACCESS_LOOK, buffer), resolved))
        return false;
    *real = str_copy(a, str_from(resolved));
    return true;
}

bool file_link_target(Arena *a, Str path, Str *target)
{
    char buffer[PATH_MAX], found[PATH_MAX];
    ssize_t length = readlink(system_path(path, ACCESS_LOOK, buffer), found, sizeof found);
    if (length >= 0)
        *target = str_copy(a, (Str){found, (size_t)length});
    return length >= 0;
}

bool file_is_inside(Arena *a, Str path, Str root)
{
    return file_real_path(a, path, &path) && file_real_path(a, root, &root) &&
           path_within(path, root) && !path_enters_git(str_drop(path, root.len));
}
