/* Lists a chart's folder, or unpacks its archive in memory. */
#include "helm/chart/listing.h"

#include "base/archive/tar.h"
#include "base/core/effort.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "helm/chart/ignore.h"

enum { ARCHIVE_EFFORT = 20000 }; /* of opening one */

typedef struct {
    Loader *loader;
    IgnoreRules rules;
    ChartFiles *out;
} Listing;

static bool count_entry(Loader *loader, Str path)
{
    return ++loader->file_count <= CHART_FILE_COUNT_LIMIT ||
           helm_unreadable(loader->arena, loader->error, path, "the chart has more than %d files",
                           CHART_FILE_COUNT_LIMIT);
}

static bool refuse_large(Loader *loader, Str path)
{
    return helm_unreadable(loader->arena, loader->error, path,
                           "Helm refuses a chart with a file over %d MiB", CHART_FILE_LIMIT >> 20);
}

/* `dir` is clean and `name` is one name, so there is nothing to clean. */
static Str below(Arena *a, Str dir, Str name)
{
    if (dir.len == 0 || str_is(dir, "."))
        return name;
    return str_join(a, (Str[]){str_strip_suffix(dir, S("/")), name}, 2, S("/"));
}

static bool walk_folder(Listing *w, Str path, Str name, int depth);

static bool walk_entry(Listing *w, ChartFile file, FileKind kind, int depth)
{
    Loader *loader = w->loader;
    Arena *a = loader->arena;
    bool linked = kind == FILE_LINK;
    if (linked) {
        effort_spend(3000 * (uint64_t)depth, "following its links");
        kind = file_info(file.path).kind;
    }
    /* Helm would put it into .Files, but it is no part of the tree: see file_is_inside. */
    if (path_enters_git(file.name) || ignore_matches(&w->rules, file.name, kind == FILE_DIRECTORY))
        return true;
    if (kind == FILE_MISSING)
        return helm_unreadable(a, loader->error, file.path,
                               "this link leads nowhere, or in a loop");
    if (linked && !file_is_inside(a, file.path, loader->tree)) {
        /* Every template would render as if the chart had no defaults. */
        if (str_is(file.name, "values.yaml"))
            return helm_unreadable(a, loader->error, file.path,
                                   "this link leads out of the tree, so it is not read; name a "
                                   "folder that holds both");
        VEC_PUSH(a, &loader->outside, file.path);
        return true;
    }
    if (!count_entry(loader, file.path))
        return false;
    if (kind == FILE_DIRECTORY)
        return walk_folder(w, file.path, file.name, depth + 1);
    if (kind != FILE_REGULAR)
        return helm_unreadable(a, loader->error, file.path,
                               "Helm refuses a chart that holds a device, socket or pipe");
    /* Templates are read anyway, and their size is checked then. */
    file.size = str_contains(file.name, S("templates/")) ? 0 : file_info(file.path).size;
    if (file.size > CHART_FILE_LIMIT)
        return refuse_large(loader, file.path);
    VEC_PUSH(a, w->out, file);
    return true;
}

static bool walk_folder(Listing *w, Str path, Str name, int depth)
{
    Arena *a = w->loader->arena;
    DirEntries entries = {0};
    Str why;
    if (depth > CHART_FOLDER_DEPTH_LIMIT)
        return helm_unreadable(a, w->loader->error, path, "folders nest more than %d deep",
                               CHART_FOLDER_DEPTH_LIMIT);
    if (!dir_list(a, path, &entries, &why))
        return helm_unreadable(a, w->loader->error, path, "%.*s", STR_ARG(why));
    VEC_EACH (entry, &entries) {
        ChartFile file = {.name = below(a, name, entry->name), .path = below(a, path, entry->name)};
        if (!walk_entry(w, file, entry->kind, depth))
            return false;
    }
    return true;
}

static bool read_ignore_rules(Listing *w, Str folder)
{
    Loader *loader = w->loader;
    Arena *a = loader->arena;
    ChartFile file = {.path = below(a, folder, S(".helmignore"))};
    FileKind kind = file_link_info(file.path).kind;
    const Source *source = NULL;
    if (kind == FILE_REGULAR || (kind == FILE_LINK && file_is_inside(a, file.path, loader->tree))) {
        Str bytes;
        if (!chart_file_read(a, &file, &bytes, loader->error))
            return false;
        source = source_new(a, file.path, bytes);
    }
    return ignore_parse(a, source, &w->rules, loader->error);
}

bool listing_from_folder(Loader *loader, Str path, ChartFiles *out)
{
    Listing w = {.loader = loader, .out = out};
    return read_ignore_rules(&w, path) && walk_folder(&w, path, (Str){0}, 0);
}

/* The entry's name below the top folder; false if Helm refuses it. */
static bool entry_name(Arena *a, Str stored, Str *name)
{
    Str top, rest;
    str_cut(str_replace(a, stored, S("\\"), S("/")), '/', &top, &rest);
    *name = path_clean(a, rest);
    return !path_is_absolute(rest) && !str_is(*name, ".") && !str_starts(*name, S("..")) &&
           !str_is(top, "Chart.yaml");
}

static bool unpack_entry(Loader *loader, TarReader *tar, const TarEntry *entry, Str path,
                         ChartFiles *out)
{
    Arena *a = loader->arena;
    ChartFile file = {.size = entry->size, .unpacked = true};
    Str why;
    if (!entry_name(a, entry->path, &file.name))
        return helm_unreadable(a, loader->error, path,
                               "the entry `%.*s` does not lie inside the chart's folder",
                               STR_ARG(str_excerpt(a, entry->path, 80)));
    file.path = below(a, path, file.name);
    if (entry->size > CHART_FILE_LIMIT)
        return refuse_large(loader, file.path);
    loader->unpacked_bytes += entry->size;
    if (loader->unpacked_bytes > CHART_ARCHIVE_LIMIT)
        return helm_unreadable(a, loader->error, path, "the chart unpacks to more than %d MiB",
                               CHART_ARCHIVE_LIMIT >> 20);
    if (!stream_read_all(a, tar_contents(tar), CHART_FILE_LIMIT, &file.bytes, &why))
        return helm_unreadable(a, loader->error, path, "%.*s", STR_ARG(why));
    VEC_PUSH(a, out, file);
    return true;
}

bool listing_from_archive(Loader *loader, Str path, Str bytes, ChartFiles *out)
{
    Arena *a = loader->arena;
    if (!str_starts(bytes, S("\x1f\x8b")))
        return helm_unreadable(a, loader->error, path,
                               "this is no packaged chart: it is not a gzip archive");
    TarLimits limits = {.bytes = 2 * (uint64_t)CHART_ARCHIVE_LIMIT};
    Scratch scratch;
    TarReader *tar = tar_open(scratch_open(&scratch), stream_from_memory(a, bytes), limits);
    bool ok = true;
    effort_spend(ARCHIVE_EFFORT, "unpacking archives");
    for (TarEntry entry; ok && tar_next(tar, &entry);) {
        effort_spend(3 * entry.header_size + entry.size / 2, "unpacking archives");
        ok = count_entry(loader, path) &&
             (entry.kind == TAR_DIRECTORY || unpack_entry(loader, tar, &entry, path, out));
    }
    if (ok && tar_error(tar).len)
        ok = helm_unreadable(a, loader->error, path, "%.*s", STR_ARG(tar_error(tar)));
    scratch_close(&scratch);
    return ok;
}
