/* Files and folders. On false, `*why` is the cause in plain words, without the path. */
#ifndef PREFLIGHT_BASE_OS_FILE_H
#define PREFLIGHT_BASE_OS_FILE_H

#include "base/core/source.h"

#define FILE_SIZE_LIMIT ((size_t)256 << 20)

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_DIRECTORY, FILE_LINK, FILE_SPECIAL } FileKind;

typedef struct {
    FileKind kind;
    uint64_t size;
    uint32_t mode;
    int64_t modified; /* nanoseconds since 1970 */
    uint64_t inode;
    uint32_t type; /* the S_IFMT bits */
    bool denied;   /* FILE_MISSING only because we may not look */
} FileInfo;

FileInfo file_info(Str path);      /* follows links */
FileInfo file_link_info(Str path); /* does not */

/* Reads a whole regular file; anything else, such as a FIFO, is refused without waiting.
 * A NUL follows the bytes. */
bool file_read(Arena *a, Str path, size_t limit, Str *bytes, Str *why);
/* For a path that the user typed: also "-" for stdin, and pipes such as <(command). */
bool file_read_argument(Arena *a, Str path, size_t limit, Str *bytes, Str *why);
/* The two above, with FILE_SIZE_LIMIT and text_decode. NULL on failure. */
Source *file_load(Arena *a, Str path, Str *why);
Source *file_load_argument(Arena *a, Str path, Str *why);

/* Streaming, for files too large to hold. The stream is closed with `a`, if not before. */
typedef struct FileStream FileStream;
FileStream *file_open(Arena *a, Str path, Str *why);
/* Up to `size` bytes from `offset`: the count, 0 at the end, or -1 with `*why`. */
int64_t file_read_at(FileStream *stream, uint64_t offset, void *into, size_t size, Str *why);
void file_close(FileStream *stream);

/* Replaces the file in one step, through a link if it is one, and keeps its mode and owner.
 * After a failure or Ctrl-C the old contents stand and no temporary file is left. */
bool file_write_atomic(Arena *a, Str path, Str bytes, Str *why);

typedef struct {
    Str name;
    FileKind kind; /* links are not followed */
} DirEntry;
typedef VEC(DirEntry) DirEntries;

/* Sorted by name, without "." and "..". */
bool dir_list(Arena *a, Str path, DirEntries *entries, Str *why);
/* With its parents. */
bool dir_create(Arena *a, Str path, Str *why);
Str dir_current(Arena *a);

/* Absolute, with links resolved. False if it does not exist or the links loop. */
bool file_real_path(Arena *a, Str path, Str *real);
bool file_link_target(Arena *a, Str path, Str *target);
/* Whether `path` still lies in the folder `root` once links are resolved. What is under .git
 * does not: it is no part of the tree, and holds credentials in CI. */
bool file_is_inside(Arena *a, Str path, Str root);

/* The words for an errno value, in lower case. */
Str file_error_text(int error);

#endif
