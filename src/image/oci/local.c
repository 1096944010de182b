/* Repositories on disk. An archive is read twice: once for its documents, then for the layers that
 * are wanted, in the order in which it holds them. */
#include "base/archive/tar.h"
#include "base/core/map.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "image/oci/repository.h"

enum { MEMBER_LIMIT = 100000, MEMBER_LINK_LIMIT = 8, RECOGNISE_MEMBERS = 8 };

typedef struct {
    Str document; /* kept if it starts like JSON */
    Str link;     /* `docker save` stores a repeated layer as a link */
} Member;

typedef struct {
    Repository base;
    Arena *arena;
    Str path;
    bool is_folder;
    Map members;
} Local;

static Str member_name(Arena *a, Str path)
{
    return str_drop(path_join(a, S("/"), path), 1);
}

static TarReader *open_archive(Arena *a, Str path, Str *why)
{
    Stream file;
    return stream_from_file(a, path, &file, why)
               ? tar_open(a, file, (TarLimits){.entries = MEMBER_LIMIT})
               : NULL;
}

static bool read_document(Arena *a, Stream contents, Str *document, Str *why)
{
    Str first, rest;
    if (!stream_next(contents, &first, why))
        return false;
    if (!str_starts(str_trim_left(first), S("{")) && !str_starts(str_trim_left(first), S("[")))
        return true;
    first = str_copy(a, first);
    if (!stream_read_all(a, contents, MANIFEST_SIZE_LIMIT, &rest, why))
        return false;
    *document = rest.len ? str_concat(a, first, rest) : first;
    return true;
}

static bool scan_archive(Local *local, Str *why)
{
    Arena *a = local->arena;
    TarReader *tar = open_archive(a, local->path, why);
    if (!tar)
        return false;
    Str name = {0};
    for (TarEntry entry; tar_next(tar, &entry);) {
        name = member_name(a, entry.path);
        Member *member = NEW(a, Member);
        map_put(a, &local->members, name, member);
        if (entry.kind == TAR_SYMLINK)
            member->link = member_name(a, path_join(a, path_dir(name), entry.link));
        else if (entry.kind == TAR_HARDLINK)
            member->link = member_name(a, entry.link);
        else if (entry.kind == TAR_FILE && entry.size <= MANIFEST_SIZE_LIMIT)
            read_document(a, tar_contents(tar), &member->document, why);
    }
    *why = tar_error(tar);
    if (why->len && name.len)
        *why = str_format(a, "%.*s, at its member `%.*s`", STR_ARG(*why), STR_ARG(name));
    return !why->len;
}

/* Follows links, changing `*name`. */
static const Member *find_member(const Local *local, Str *name, Str *why)
{
    for (int hops = 0; hops < MEMBER_LINK_LIMIT; hops++) {
        const Member *member = map_get(&local->members, *name);
        if (!member)
            *why = S("the archive does not hold it");
        if (!member || !member->link.len)
            return member;
        *name = member->link;
    }
    *why = S("it is a loop of links in the archive");
    return NULL;
}

static bool find_file(const Local *local, Str name, Str *path, Str *why)
{
    *path = path_join(local->arena, local->path, name);
    if (file_info(*path).kind == FILE_MISSING)
        *why = S("the folder does not hold it");
    else if (!file_is_inside(local->arena, *path, local->path))
        *why = S("it is a link that leads out of the folder");
    else
        return true;
    return false;
}

static bool read_named(Local *local, Str name, Str *bytes, Str *why)
{
    Str path;
    if (local->is_folder)
        return find_file(local, name, &path, why) &&
               file_read(local->arena, path, MANIFEST_SIZE_LIMIT, bytes, why);
    const Member *member = find_member(local, &name, why);
    if (member)
        *bytes = member->document;
    return member != NULL;
}

static bool local_document(Repository *self, const Descriptor *blob, bool is_manifest, Str *bytes,
                           Str *why)
{
    (void)is_manifest;
    return read_named((Local *)self, blob->file, bytes, why);
}

static void folder_layers(Repository *self, LayerFetch *fetches, size_t count)
{
    Local *local = (Local *)self;
    for (LayerFetch *fetch = fetches; fetch < fetches + count; fetch++) {
        if (fetch->done)
            continue;
        Arena *scratch = arena_child(local->arena);
        Str path;
        Stream file;
        if (!find_file(local, fetch->blob->file, &path, &fetch->why) ||
            !stream_from_file(scratch, path, &file, &fetch->why) || !fetch->read(fetch, file))
            return;
        arena_release(scratch);
    }
}

/* Maps each wanted member to a fetch; two layers that share a member take a pass each. */
static bool plan_pass(Local *local, LayerFetch *fetches, size_t count, Map *wanted)
{
    for (LayerFetch *fetch = fetches; fetch < fetches + count; fetch++) {
        Str name = fetch->blob->file;
        if (fetch->done)
            continue;
        if (!find_member(local, &name, &fetch->why))
            return false;
        map_put(local->arena, wanted, name, fetch);
    }
    return wanted->len > 0;
}

static bool run_pass(Local *local, const Map *wanted)
{
    Arena *scratch = arena_child(local->arena);
    Str why = S("the archive changed while it was read");
    TarReader *tar = open_archive(scratch, local->path, &why);
    size_t left = wanted->len;
    for (TarEntry entry; tar && left && tar_next(tar, &entry);) {
        LayerFetch *fetch = map_get(wanted, member_name(scratch, entry.path));
        if (!fetch || fetch->done)
            continue;
        if (!fetch->read(fetch, tar_contents(tar)))
            return false;
        left--;
    }
    MAP_EACH (entry, wanted) {
        LayerFetch *fetch = entry->value;
        if (!fetch->done)
            fetch->why = str_copy(local->arena, why);
    }
    arena_release(scratch);
    return !left;
}

static void archive_layers(Repository *self, LayerFetch *fetches, size_t count)
{
    for (;;) {
        Map wanted = {0};
        if (!plan_pass((Local *)self, fetches, count, &wanted) || !run_pass((Local *)self, &wanted))
            return;
    }
}

static Str local_stamp(Repository *self, const Descriptor *blob)
{
    const Local *local = (Local *)self;
    Arena *a = local->arena;
    FileInfo info =
        file_info(local->is_folder ? path_join(a, local->path, blob->file) : local->path);
    return str_format(a, "%llx %llx %llx %.*s", (unsigned long long)info.inode,
                      (unsigned long long)info.modified, (unsigned long long)info.size,
                      STR_ARG(blob->file));
}

/* Docker writes both files, and in some versions leaves index.json empty. */
static bool read_root(Local *local, Str *why)
{
    Arena *a = local->arena;
    ImageManifest *root = &local->base.root;
    Str text, cause;
    bool has_index = read_named(local, S("index.json"), &text, &cause);
    if (has_index && !image_manifest_parse(a, text, root, &cause)) {
        *why = str_concat(a, S("its index.json "), cause);
        return false;
    }
    if (root->is_index && root->entries.len)
        return true;
    if (!read_named(local, S("manifest.json"), &text, &cause))
        *why = has_index ? S("it holds no image")
                         : S("it has neither the index.json of an OCI layout nor the manifest.json "
                             "of `docker save`");
    else if (!image_manifest_parse_docker_save(a, text, root, &cause))
        *why = str_concat(a, S("its manifest.json "), cause);
    else
        return true;
    return false;
}

Repository *repository_open_local(Arena *a, Str path, Str *why)
{
    Local *local = NEW(a, Local);
    bool is_folder = file_info(path).kind == FILE_DIRECTORY;
    *local = (Local){
        .base = {.document = local_document,
                 .layers = is_folder ? folder_layers : archive_layers,
                 .stamp = local_stamp},
        .arena = a,
        .path = path,
        .is_folder = is_folder,
    };
    return (is_folder || scan_archive(local, why)) && read_root(local, why) ? &local->base : NULL;
}

static bool is_image_member(Str name)
{
    Str top, rest;
    str_cut(str_strip_prefix(name, S("sha256:")), '/', &top, &rest);
    size_t hex = 0;
    while (hex < top.len && char_hex_value(top.ptr[hex]) >= 0)
        hex++;
    return hex == 64 || STR_IN(name, "oci-layout", "index.json", "manifest.json", "repositories") ||
           str_starts(name, S("blobs/sha"));
}

bool repository_is_local(Arena *a, Str path)
{
    FileKind kind = file_info(path).kind;
    if (kind == FILE_DIRECTORY)
        return file_info(path_join(a, path, S("oci-layout"))).kind == FILE_REGULAR;
    if (kind != FILE_REGULAR)
        return false;
    if (path_has_extension(path, ".tar"))
        return true;
    Str extension = str_lower(a, path_extension(path)), why;
    if (STR_IN(extension, ".yaml", ".yml", ".json"))
        return false;
    Arena *scratch = arena_child(a);
    TarReader *tar = open_archive(scratch, path, &why);
    bool found = false;
    TarEntry entry;
    for (int i = 0; tar && !found && i < RECOGNISE_MEMBERS && tar_next(tar, &entry); i++)
        found = is_image_member(member_name(scratch, entry.path));
    arena_release(scratch);
    return found;
}
