/* A cache file is the digest of the rest on a line of its own, then numbers of variable length and
 * strings that start with their length. */
#include "image/oci/layer_cache.h"

#include "base/core/buf.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "image/oci/digest.h"

static void put_number(Buf *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        buf_add_char(out, (char)(value | 0x80));
    buf_add_char(out, (char)value);
}

static void put_string(Buf *out, Str text)
{
    put_number(out, text.len);
    buf_add(out, text);
}

static void put_entry(Buf *out, const LayerEntry *entry)
{
    put_string(out, entry->path);
    put_string(out, entry->text);
    put_number(out, entry->kind);
    put_number(out, entry->mode);
    put_number(out, entry->uid);
    put_number(out, entry->gid);
    const Executable *program = entry->program;
    put_number(out, program != NULL);
    if (!program)
        return;
    put_number(out, program->kind);
    put_string(out, program->arch);
    put_string(out, program->interpreter);
    put_number(out, program->glibc_needed);
    put_number(out, program->glibc_defined);
}

Str layer_encode(Arena *a, const Layer *layer, Str stamp)
{
    Buf out = {.arena = a};
    put_number(&out, LAYER_CACHE_VERSION);
    put_string(&out, stamp);
    put_number(&out, layer->unpacked_bytes);
    put_number(&out, layer->entries.len);
    VEC_EACH (entry, &layer->entries)
        put_entry(&out, entry);
    return buf_str(&out);
}

typedef struct {
    Str rest;
    bool damaged;
} Decoder;

static uint64_t take_number(Decoder *in, uint64_t most)
{
    uint64_t value = 0;
    for (unsigned shift = 0; in->rest.len && shift < 64; shift += 7) {
        unsigned char byte = (unsigned char)in->rest.ptr[0];
        in->rest = str_drop(in->rest, 1);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80 && value <= most)
            return value;
        if (byte < 0x80)
            break;
    }
    in->damaged = true;
    return 0;
}

static Str take_string(Decoder *in)
{
    size_t len = take_number(in, UINT32_MAX);
    Str text = str_slice(in->rest, 0, len);
    in->damaged |= text.len != len;
    in->rest = str_drop(in->rest, len);
    return text;
}

static void take_entry(Decoder *in, Arena *a, LayerEntry *entry)
{
    entry->path = take_string(in);
    entry->text = take_string(in);
    entry->kind = (TarKind)take_number(in, TAR_SPECIAL);
    entry->mode = (uint32_t)take_number(in, 07777);
    entry->uid = (uint32_t)take_number(in, UINT32_MAX);
    entry->gid = (uint32_t)take_number(in, UINT32_MAX);
    in->damaged |= !path_is_absolute(entry->path);
    if (!take_number(in, 1))
        return;
    Executable *program = NEW(a, Executable);
    program->kind = (ExecutableKind)take_number(in, EXECUTABLE_WINDOWS);
    program->arch = take_string(in);
    program->interpreter = take_string(in);
    program->glibc_needed = (uint32_t)take_number(in, UINT32_MAX);
    program->glibc_defined = (uint32_t)take_number(in, UINT32_MAX);
    entry->program = program;
}

bool layer_decode(Arena *a, Str bytes, Layer *layer, Str *stamp)
{
    Decoder in = {.rest = bytes};
    if (take_number(&in, UINT64_MAX) != LAYER_CACHE_VERSION)
        return false;
    *stamp = take_string(&in);
    layer->unpacked_bytes = take_number(&in, UINT64_MAX);
    size_t count = take_number(&in, MIN(in.rest.len, LAYER_ENTRY_LIMIT));
    layer->entries.items = NEW_ARRAY(a, LayerEntry, count);
    layer->entries.len = layer->entries.cap = count;
    for (size_t i = 0; i < count && !in.damaged; i++)
        take_entry(&in, a, &layer->entries.items[i]);
    return !in.damaged && !in.rest.len;
}

/* Each version has its own folder, so that two releases of preflight do not evict each other. */
static Str cache_file(Arena *a, Str folder, Str digest)
{
    Str name = str_replace(a, digest, S(":"), S("-"));
    return path_join(a, folder, str_format(a, "layers-v%d/%s", LAYER_CACHE_VERSION, name.ptr));
}

bool layer_cache_load(Arena *a, Str folder, Str digest, Layer *layer, Str *stamp)
{
    Str bytes, why, checksum, body;
    return file_read(a, cache_file(a, folder, digest), FILE_SIZE_LIMIT, &bytes, &why) &&
           str_cut(bytes, '\n', &checksum, &body) &&
           str_eq(checksum, image_digest_of(a, (Str){0}, body)) &&
           layer_decode(a, body, layer, stamp);
}

void layer_cache_save(Arena *a, Str folder, Str digest, const Layer *layer, Str stamp)
{
    ArenaMark mark = arena_mark(a);
    Str file = cache_file(a, folder, digest), body = layer_encode(a, layer, stamp), why;
    Str lines[] = {image_digest_of(a, (Str){0}, body), body};
    if (dir_create(a, path_dir(file), &why))
        file_write_atomic(a, file, str_join(a, lines, COUNT(lines), S("\n")), &why);
    arena_rewind(a, mark);
}
