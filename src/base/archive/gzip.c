/* Compresses with libarchive, and only counts what comes out. */
#include "base/archive/gzip.h"

#include <archive.h>
#include <archive_entry.h>

#include "base/os/system/dynlib.h"

/* clang-format off */
#define WRITING_FUNCTIONS(X) \
    X(archive_write_new) X(archive_write_free) X(archive_write_open) X(archive_write_close) \
    X(archive_write_add_filter_gzip) X(archive_write_set_format_raw) X(archive_write_header) \
    X(archive_write_set_options) X(archive_write_set_bytes_per_block) X(archive_write_data) \
    X(archive_entry_new) X(archive_entry_free) X(archive_entry_set_filetype)
/* clang-format on */

DYNLIB_DEFINE(Writing, writing_load, LIBRARY_ARCHIVE, WRITING_FUNCTIONS)

static la_ssize_t count_output(struct archive *handle, void *total, const void *bytes, size_t size)
{
    (void)handle;
    (void)bytes;
    *(size_t *)total += size;
    return (la_ssize_t)size;
}

static bool compress_into(const Writing *lib, struct archive *handle, struct archive_entry *entry,
                          Str bytes, size_t *total)
{
    lib->archive_entry_set_filetype(entry, AE_IFREG);
    /* Anything but OK for the filter means that libarchive would run a program to compress. */
    return lib->archive_write_add_filter_gzip(handle) == ARCHIVE_OK &&
           lib->archive_write_set_format_raw(handle) == ARCHIVE_OK &&
           lib->archive_write_set_options(handle, "gzip:compression-level=9") == ARCHIVE_OK &&
           lib->archive_write_set_bytes_per_block(handle, 0) == ARCHIVE_OK &&
           lib->archive_write_open(handle, total, NULL, count_output, NULL) == ARCHIVE_OK &&
           lib->archive_write_header(handle, entry) == ARCHIVE_OK &&
           lib->archive_write_data(handle, bytes.ptr, bytes.len) == (la_ssize_t)bytes.len &&
           lib->archive_write_close(handle) == ARCHIVE_OK;
}

bool gzip_size(Str bytes, size_t *out)
{
    const Writing *lib = writing_load();
    if (!lib)
        return false;
    struct archive *handle = lib->archive_write_new();
    struct archive_entry *entry = lib->archive_entry_new();
    *out = 0;
    bool ok = handle && entry && compress_into(lib, handle, entry, bytes, out);
    lib->archive_entry_free(entry);
    lib->archive_write_free(handle);
    return ok;
}
