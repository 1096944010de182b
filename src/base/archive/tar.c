/* The tar reader, over libarchive. */
#include "base/archive/tar.h"

#include <archive.h>
#include <archive_entry.h>

#include "base/os/system/dynlib.h"

/* clang-format off */
#define ARCHIVE_FUNCTIONS(X) \
    X(archive_read_new) X(archive_read_free) X(archive_read_open2) X(archive_read_next_header) \
    X(archive_read_data) X(archive_read_support_filter_gzip) X(archive_read_support_filter_zstd) \
    X(archive_read_support_format_tar) X(archive_read_support_format_raw) \
    X(archive_read_support_format_empty) X(archive_error_string) X(archive_entry_pathname) \
    X(archive_entry_symlink) X(archive_entry_hardlink) X(archive_entry_mode) \
    X(archive_entry_uid) X(archive_entry_gid) X(archive_entry_size) X(archive_filter_bytes)
/* clang-format on */

DYNLIB_DEFINE(Library, library_load, LIBRARY_ARCHIVE, ARCHIVE_FUNCTIONS)

enum { CHUNK_BYTES = 64 << 10, BLOCK_BYTES = 512 };

struct TarReader {
    Arena *arena;
    const Library *lib;
    struct archive *handle;
    Stream input;
    TarLimits limits;
    uint64_t bytes, entries;
    uint64_t unread, entry_end; /* of the current entry; its end is an offset in the plain tar */
    Str error;
    char *buffer;
};

static la_ssize_t read_input(struct archive *handle, void *self, const void **bytes)
{
    (void)handle;
    TarReader *tar = self;
    Str chunk;
    if (!stream_next(tar->input, &chunk, &tar->error))
        return -1;
    *bytes = chunk.ptr;
    return (la_ssize_t)chunk.len;
}

static la_int64_t skip_input(struct archive *handle, void *self, la_int64_t count)
{
    (void)handle;
    const Stream *input = &((TarReader *)self)->input;
    return input->skip ? (la_int64_t)input->skip(input->self, (uint64_t)count) : 0;
}

static void close_reader(void *self)
{
    TarReader *tar = self;
    tar->lib->archive_read_free(tar->handle);
}

/* Keeps the input's own error, if that is the cause. */
static bool fail(TarReader *tar)
{
    if (tar->error.len)
        return false;
    Str words = str_lower(tar->arena, str_from(tar->lib->archive_error_string(tar->handle)));
    if (str_contains(words, S("truncated")))
        tar->error = S("the archive is cut off");
    else if (str_contains(words, S("unrecognized archive format")))
        tar->error = S("it is not a tar archive (plain, gzip or zstd), or it is corrupt");
    else if (words.len)
        tar->error = str_format(tar->arena, "the archive is corrupt (%.*s)", STR_ARG(words));
    else
        tar->error = S("the archive is corrupt or cut off");
    return false;
}

static TarReader *open_reader(Arena *a, Stream input, TarLimits limits, bool raw)
{
    TarReader *tar = NEW(a, TarReader);
    *tar = (TarReader){.arena = a, .lib = library_load(), .input = input, .limits = limits};
    tar->buffer = arena_bytes(a, CHUNK_BYTES);
    const Library *lib = tar->lib;
    if (!lib || !(tar->handle = lib->archive_read_new())) {
        tar->error =
            str_format(a, "libarchive (%s) is not installed", system_library_name(LIBRARY_ARCHIVE));
        return tar;
    }
    arena_defer(a, close_reader, tar);
    /* Anything but OK means that libarchive would run a program to decompress. */
    if (lib->archive_read_support_filter_gzip(tar->handle) != ARCHIVE_OK ||
        lib->archive_read_support_filter_zstd(tar->handle) != ARCHIVE_OK) {
        tar->error = S("this libarchive was built without gzip or zstd");
        return tar;
    }
    lib->archive_read_support_format_empty(tar->handle);
    (raw ? lib->archive_read_support_format_raw
         : lib->archive_read_support_format_tar)(tar->handle);
    if (lib->archive_read_open2(tar->handle, tar, NULL, read_input, skip_input, NULL) != ARCHIVE_OK)
        fail(tar);
    return tar;
}

TarReader *tar_open(Arena *a, Stream input, TarLimits limits)
{
    return open_reader(a, input, limits, false);
}

static bool count_bytes(TarReader *tar, uint64_t count)
{
    if (tar->limits.bytes && count > tar->limits.bytes - tar->bytes) {
        tar->error = str_format(tar->arena, "it unpacks to more than the size limit of %s",
                                size_text(tar->arena, tar->limits.bytes).ptr);
        if (tar->limits.too_large)
            *tar->limits.too_large = true;
        return false;
    }
    tar->bytes += count;
    return true;
}

static TarKind kind_of(uint32_t mode)
{
    switch (mode & AE_IFMT) {
    case AE_IFREG:
        return TAR_FILE;
    case AE_IFDIR:
        return TAR_DIRECTORY;
    case AE_IFLNK:
        return TAR_SYMLINK;
    default:
        return TAR_SPECIAL;
    }
}

/* Some tools, `umoci insert` among them, stop after the last file's bytes, without the padding that
 * should follow. Container runtimes accept that. */
static bool lacks_only_padding(const TarReader *tar)
{
    uint64_t position = (uint64_t)tar->lib->archive_filter_bytes(tar->handle, 0);
    Str words = str_from(tar->lib->archive_error_string(tar->handle));
    return tar->entries && !tar->error.len && str_starts(words, S("Truncated input file")) &&
           position >= tar->entry_end && position - tar->entry_end < BLOCK_BYTES;
}

bool tar_next(TarReader *tar, TarEntry *entry)
{
    if (tar->error.len)
        return false;
    const Library *lib = tar->lib;
    struct archive_entry *header;
    int status = lib->archive_read_next_header(tar->handle, &header);
    if (status == ARCHIVE_EOF || (status == ARCHIVE_FATAL && lacks_only_padding(tar)))
        return false;
    /* A warning is about a name that the C locale cannot hold; its bytes are kept. */
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
        return fail(tar);
    if (++tar->entries > tar->limits.entries && tar->limits.entries) {
        tar->error = str_format(tar->arena, "it has more than the limit of %llu entries",
                                (unsigned long long)tar->limits.entries);
        return false;
    }
    const char *hard_link = lib->archive_entry_hardlink(header);
    uint32_t mode = lib->archive_entry_mode(header);
    *entry = (TarEntry){
        .path = str_from(lib->archive_entry_pathname(header)),
        .link = str_from(hard_link ? hard_link : lib->archive_entry_symlink(header)),
        .kind = hard_link ? TAR_HARDLINK : kind_of(mode),
        .mode = mode & 07777,
        .uid = (uint32_t)lib->archive_entry_uid(header),
        .gid = (uint32_t)lib->archive_entry_gid(header),
        .size = (uint64_t)MAX(lib->archive_entry_size(header), 0),
    };
    tar->unread = entry->size;
    uint64_t start = (uint64_t)lib->archive_filter_bytes(tar->handle, 0);
    entry->header_size = start - MIN(start, tar->entry_end);
    tar->entry_end = start + entry->size;
    return count_bytes(tar, entry->size);
}

static bool contents_next(void *self, Str *chunk, Str *why)
{
    TarReader *tar = self;
    if (!tar->error.len) {
        size_t wanted = MIN(tar->unread, CHUNK_BYTES);
        la_ssize_t count =
            wanted ? tar->lib->archive_read_data(tar->handle, tar->buffer, wanted) : 0;
        if (count >= 0) {
            tar->unread -= (uint64_t)count;
            *chunk = (Str){tar->buffer, (size_t)count};
            return true;
        }
        fail(tar);
    }
    *why = tar->error;
    return false;
}

Stream tar_contents(TarReader *tar)
{
    return (Stream){.next = contents_next, .self = tar};
}

Str tar_error(const TarReader *tar)
{
    return tar->error;
}

static bool decompressed_next(void *self, Str *chunk, Str *why)
{
    TarReader *tar = self;
    if (!contents_next(tar, chunk, why))
        return false;
    if (count_bytes(tar, chunk->len))
        return true;
    *why = tar->error;
    return false;
}

Stream tar_decompress(Arena *a, Stream input, TarLimits limits)
{
    TarReader *tar = open_reader(a, input, limits, true);
    TarEntry whole;
    if (!tar_next(tar, &whole) && !tar->error.len)
        return stream_from_memory(a, (Str){0});
    tar->unread = UINT64_MAX;
    return (Stream){.next = decompressed_next, .self = tar};
}
