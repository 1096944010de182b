/* Resolves paths one name at a time, so that an absolute link stays inside the root. */
#include "cluster/host/root.h"

#include <sys/stat.h>

#include "base/os/path.h"

enum { LINK_LIMIT = 40, READ_LIMIT = 8 << 20 };

static HostPathKind kind_of(FileInfo info)
{
    return info.kind == FILE_MISSING     ? (info.denied ? HOST_PATH_UNKNOWN : HOST_PATH_ABSENT)
           : info.kind == FILE_REGULAR   ? HOST_PATH_FILE
           : info.kind == FILE_DIRECTORY ? HOST_PATH_DIRECTORY
           : S_ISSOCK(info.type)         ? HOST_PATH_SOCKET
           : S_ISCHR(info.type)          ? HOST_PATH_CHAR_DEVICE
           : S_ISBLK(info.type)          ? HOST_PATH_BLOCK_DEVICE
                                         : HOST_PATH_UNKNOWN;
}

HostPathKind host_stat(const HostRoot *root, Str path, Str *resolved)
{
    Arena *a = root->arena;
    Str done = S("/"), name, target;
    HostPathKind kind = HOST_PATH_DIRECTORY;
    for (int links = 0; kind == HOST_PATH_DIRECTORY && str_next(&path, '/', &name);) {
        Str next = path_join(a, done, name), outside = path_join(a, root->folder, next);
        FileInfo info = file_link_info(outside);
        if (info.kind != FILE_LINK) {
            kind = kind_of(info);
            done = next;
        } else if (links++ < LINK_LIMIT && file_link_target(a, outside, &target)) {
            done = path_is_absolute(target) ? S("/") : done;
            path = str_join(a, (Str[]){target, path}, 2, S("/"));
        } else {
            kind = HOST_PATH_UNKNOWN;
        }
    }
    if (resolved)
        *resolved = path_join(a, done, path);
    return path.len && kind != HOST_PATH_UNKNOWN ? HOST_PATH_ABSENT : kind;
}

/* The path to open from here; empty unless it is of that kind. */
static Str reach(const HostRoot *root, Str path, HostPathKind kind)
{
    return host_stat(root, path, &path) == kind ? path_join(root->arena, root->folder, path)
                                                : S("");
}

Str host_read(const HostRoot *root, Str path)
{
    Str text = {0}, why;
    file_read(root->arena, reach(root, path, HOST_PATH_FILE), READ_LIMIT, &text, &why);
    while (text.len && text.ptr[text.len - 1] == '\0')
        text.len--;
    return str_trim(text);
}

Str host_read_head(const HostRoot *root, Str path, size_t count)
{
    Str why;
    FileStream *file = file_open(root->arena, reach(root, path, HOST_PATH_FILE), &why);
    if (!file)
        return S("");
    char *bytes = arena_bytes(root->arena, count);
    int64_t got = file_read_at(file, 0, bytes, count, &why);
    file_close(file);
    return (Str){bytes, (size_t)MAX(got, 0)};
}

DirEntries host_list(const HostRoot *root, Str path)
{
    DirEntries entries = {0};
    Str why;
    dir_list(root->arena, reach(root, path, HOST_PATH_DIRECTORY), &entries, &why);
    return entries;
}
