/* The index of one layer: its entries in order, with the little that we keep of their contents. */
#ifndef PREFLIGHT_IMAGE_OCI_LAYER_H
#define PREFLIGHT_IMAGE_OCI_LAYER_H

#include "base/archive/tar.h"
#include "syntax/executable/executable.h"

#define LAYER_DEFAULT_SIZE_LIMIT ((uint64_t)32 << 30) /* unpacked */

enum {
    LAYER_ENTRY_LIMIT = 2000000,
    LAYER_PATH_LIMIT = 4096,
    LAYER_DATABASE_LIMIT = 32 << 20, /* a larger passwd or package database is not read */
};

typedef struct {
    Str path; /* clean and absolute */
    /* A link's target; for the files that system.h reads, what it needs of them. */
    Str text;
    const Executable *program; /* NULL unless it is an executable file or a C library */
    uint32_t mode, uid, gid;
    TarKind kind;
} LayerEntry;

typedef struct {
    VEC(LayerEntry) entries;
    uint64_t unpacked_bytes;
    bool too_large; /* layer_read stopped at the size limit */
} Layer;

/* Indexes a tar stream, which may be compressed. */
bool layer_read(Arena *a, Stream input, uint64_t size_limit, Layer *out, Str *why);

#endif
