/* Bytes that are pulled a chunk at a time, from memory, a file, a download or another stream. */
#ifndef PREFLIGHT_BASE_ARCHIVE_STREAM_H
#define PREFLIGHT_BASE_ARCHIVE_STREAM_H

#include "base/core/str.h"

/* The callbacks may be run from inside libarchive, so they must not unwind. */
typedef struct {
    /* The chunk is valid until the next call, and empty at the end. */
    bool (*next)(void *self, Str *chunk, Str *why);
    /* Passes over at most `count` bytes without reading them; gives how many. May be NULL. */
    uint64_t (*skip)(void *self, uint64_t count);
    void *self;
} Stream;

/* Borrows `bytes`. */
Stream stream_from_memory(Arena *a, Str bytes);
/* The file is closed with `a`. */
bool stream_from_file(Arena *a, Str path, Stream *out, Str *why);

static inline bool stream_next(Stream stream, Str *chunk, Str *why)
{
    return stream.next(stream.self, chunk, why);
}

/* The rest of the stream, followed by a NUL. False if it is longer than `limit`. */
bool stream_read_all(Arena *a, Stream stream, size_t limit, Str *bytes, Str *why);
/* Reads the rest and drops it. */
bool stream_drain(Stream stream, Str *why);

/* "512 bytes", "1.5 MiB": for messages about limits. */
Str size_text(Arena *a, uint64_t bytes);

#endif
