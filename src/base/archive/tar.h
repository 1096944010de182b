/* Reads tar archives, plain or compressed with gzip or zstd, in one pass and without unpacking.
 *
 *     TarReader *tar = tar_open(a, stream, limits);
 *     for (TarEntry entry; tar_next(tar, &entry);)
 *         if (!stream_read_all(a, tar_contents(tar), limit, &bytes, &why)) ...
 *     if (tar_error(tar).len) ...
 */
#ifndef PREFLIGHT_BASE_ARCHIVE_TAR_H
#define PREFLIGHT_BASE_ARCHIVE_TAR_H

#include "base/archive/stream.h"

typedef enum { TAR_FILE, TAR_DIRECTORY, TAR_SYMLINK, TAR_HARDLINK, TAR_SPECIAL } TarKind;

/* The strings are valid until the next tar_next. */
typedef struct {
    Str path; /* as stored: it may be absolute, or hold `..` */
    Str link;
    TarKind kind;
    uint32_t mode, uid, gid;
    uint64_t size;
    uint64_t header_size; /* with its extensions */
} TarEntry;

/* 0 means no limit. */
typedef struct {
    uint64_t bytes; /* of all entries together, uncompressed */
    uint64_t entries;
    bool *too_large; /* if not NULL, set when `bytes` is what ends the reading */
} TarLimits;

typedef struct TarReader TarReader;

/* Never NULL: a failure shows in tar_error. The reader is closed with `a`. */
TarReader *tar_open(Arena *a, Stream input, TarLimits limits);
/* False at the end and after a failure. */
bool tar_next(TarReader *tar, TarEntry *entry);
/* The current entry's bytes. They need not be read. */
Stream tar_contents(TarReader *tar);
/* The first failure in plain words; empty if there was none. */
Str tar_error(const TarReader *tar);

/* `input` with any gzip or zstd compression undone. */
Stream tar_decompress(Arena *a, Stream input, TarLimits limits);

#endif
