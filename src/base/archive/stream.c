/* Streams over memory and files. */
#include "base/archive/stream.h"

#include "base/core/buf.h"
#include "base/os/file.h"

enum { FILE_CHUNK_BYTES = 128 << 10 };

static bool memory_next(void *self, Str *chunk, Str *why)
{
    (void)why;
    Str *rest = self;
    *chunk = *rest;
    *rest = (Str){0};
    return true;
}

Stream stream_from_memory(Arena *a, Str bytes)
{
    return (Stream){.next = memory_next, .self = arena_copy(a, &bytes, sizeof bytes)};
}

typedef struct {
    FileStream *file;
    uint64_t offset, size;
    char *buffer;
} FileCursor;

static bool file_next(void *self, Str *chunk, Str *why)
{
    FileCursor *cursor = self;
    int64_t count =
        file_read_at(cursor->file, cursor->offset, cursor->buffer, FILE_CHUNK_BYTES, why);
    if (count < 0)
        return false;
    cursor->offset += (uint64_t)count;
    *chunk = (Str){cursor->buffer, (size_t)count};
    return true;
}

/* Stops at the end of the file, so that a cut-off archive is noticed. */
static uint64_t file_skip(void *self, uint64_t count)
{
    FileCursor *cursor = self;
    uint64_t skipped = MIN(count, cursor->size - MIN(cursor->offset, cursor->size));
    cursor->offset += skipped;
    return skipped;
}

bool stream_from_file(Arena *a, Str path, Stream *out, Str *why)
{
    FileCursor *cursor = NEW(a, FileCursor);
    cursor->file = file_open(a, path, why);
    if (!cursor->file)
        return false;
    cursor->size = file_info(path).size;
    cursor->buffer = arena_bytes(a, FILE_CHUNK_BYTES);
    *out = (Stream){file_next, file_skip, cursor};
    return true;
}

bool stream_read_all(Arena *a, Stream stream, size_t limit, Str *bytes, Str *why)
{
    Buf all = {.arena = a};
    Str chunk;
    do {
        if (!stream_next(stream, &chunk, why))
            return false;
        if (chunk.len > limit - all.len) {
            *why = str_format(a, "it is larger than the limit of %s", size_text(a, limit).ptr);
            return false;
        }
        buf_add(&all, chunk);
    } while (chunk.len);
    buf_cstr(&all);
    *bytes = buf_str(&all);
    return true;
}

bool stream_drain(Stream stream, Str *why)
{
    Str chunk;
    do {
        if (!stream_next(stream, &chunk, why))
            return false;
    } while (chunk.len);
    return true;
}

Str size_text(Arena *a, uint64_t bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    double amount = (double)bytes;
    for (; amount >= 1024 && unit + 1 < COUNT(units); unit++)
        amount /= 1024;
    return str_format(a, "%.4g %s", amount, units[unit]);
}
