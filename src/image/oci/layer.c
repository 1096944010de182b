/* Streams a layer into its index. */
#include "image/oci/layer.h"

#include "base/os/path.h"
#include "image/oci/system.h"

typedef struct {
    Arena *arena, *scratch;
    TarReader *tar;
    ExecutableReader *programs;
} LayerReader;

static bool read_database(LayerReader *r, LayerEntry *entry, Str *why)
{
    ArenaMark mark = arena_mark(r->scratch);
    Str bytes;
    if (!stream_read_all(r->scratch, tar_contents(r->tar), LAYER_DATABASE_LIMIT, &bytes, why))
        return false;
    entry->text = system_database_digest(r->arena, entry->path, bytes);
    arena_rewind(r->scratch, mark);
    return true;
}

static bool read_contents(LayerReader *r, LayerEntry *entry, uint64_t size, Str *why)
{
    if (system_is_database(entry->path))
        return size > LAYER_DATABASE_LIMIT || read_database(r, entry, why);
    if (!(entry->mode & 0111) && !system_is_glibc(entry->path))
        return true;
    Executable *program = NEW(r->arena, Executable);
    entry->program = program;
    return executable_read(r->programs, r->arena, tar_contents(r->tar), program, why);
}

static bool read_entries(LayerReader *r, Layer *layer, Str *why)
{
    Arena *a = r->arena;
    for (TarEntry header; tar_next(r->tar, &header);) {
        if (header.path.len > LAYER_PATH_LIMIT || header.link.len > LAYER_PATH_LIMIT) {
            *why = str_format(a, "it holds a path of more than %d bytes", LAYER_PATH_LIMIT);
            return false;
        }
        LayerEntry entry = {.path = path_join(a, S("/"), header.path),
                            .mode = header.mode,
                            .uid = header.uid,
                            .gid = header.gid,
                            .kind = header.kind};
        if (header.kind == TAR_HARDLINK)
            entry.text = path_join(a, S("/"), header.link);
        else if (header.kind == TAR_SYMLINK)
            entry.text = str_copy(a, header.link);
        else if (header.kind == TAR_FILE && !read_contents(r, &entry, header.size, why))
            return false;
        layer->unpacked_bytes += header.size;
        VEC_PUSH(a, &layer->entries, entry);
    }
    *why = tar_error(r->tar);
    return !why->len;
}

bool layer_read(Arena *a, Stream input, uint64_t size_limit, Layer *out, Str *why)
{
    *out = (Layer){0};
    Arena *buffers = arena_child(a);
    LayerReader reader = {
        .arena = a,
        .scratch = arena_child(buffers),
        .tar = tar_open(buffers, input,
                        (TarLimits){.bytes = size_limit,
                                    .entries = LAYER_ENTRY_LIMIT,
                                    .too_large = &out->too_large}),
        .programs = executable_reader_new(buffers),
    };
    bool ok = read_entries(&reader, out, why);
    *why = str_copy(a, *why);
    arena_release(buffers);
    return ok;
}
