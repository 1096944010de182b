/* A folder is known by its Chart.yaml, and an archive by the name that `helm package` gives it. */
#include "input/resolve/chart_index.h"

#include "base/core/map.h"
#include "base/core/watch.h"
#include "base/os/path.h"
#include "helm/chart/metadata.h"
#include "input/discover/walk.h"
#include "syntax/semver/semver.h"

typedef struct {
    Str path;
    Semver version;
} Entry;

typedef VEC(Entry) Entries;

struct ChartIndex {
    Arena *arena;
    Str tree;
    pthread_mutex_t lock;
    bool is_built;
    Map by_name; /* to Entries, in the order of the walk */
};

ChartIndex *chart_index_new(Arena *a, Str tree)
{
    ChartIndex *index = NEW(a, ChartIndex);
    *index = (ChartIndex){.arena = arena_child(a), .tree = tree};
    pthread_mutex_init(&index->lock, NULL);
    return index;
}

static bool add(ChartIndex *index, Str name, Str version, Str path)
{
    Arena *a = index->arena;
    Entry entry = {path};
    if (!semver_parse(str_copy(a, version), &entry.version, NULL))
        return false;
    Entries *entries = MAP_ENSURE(a, &index->by_name, str_copy(a, name), Entries);
    VEC_PUSH(a, entries, entry);
    return true;
}

/* A chart `grafana` that depends on `grafana` wraps the published one, and is not it. */
static bool is_wrapper(const ChartMetadata *metadata)
{
    VEC_EACH (dependency, &metadata->dependencies)
        if (str_eq(dependency->name, metadata->name))
            return true;
    return false;
}

static const Source *load_regular(Arena *a, Str folder, Str name)
{
    Str path = path_join(a, folder, name), why;
    FileInfo info = file_link_info(path);
    return info.kind == FILE_REGULAR && info.size <= CHART_FILE_LIMIT ? file_load(a, path, &why)
                                                                      : NULL;
}

typedef struct {
    ChartIndex *index;
    Str folder;
} ChartFolder;

static void add_folder(void *data)
{
    const ChartFolder *chart = data;
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    const Source *source = load_regular(a, chart->folder, S("Chart.yaml"));
    const Source *requirements = load_regular(a, chart->folder, S("requirements.yaml"));
    ChartMetadata metadata = {0};
    HelmError error;
    if (source && metadata_read(a, source, requirements, &metadata, &error) &&
        !is_wrapper(&metadata))
        add(chart->index, metadata.name, metadata.version, chart->folder);
    scratch_close(&scratch);
}

/* cert-manager-v1.16.0-beta.1.tgz: the version starts after the first `-` that one follows. */
static void add_archive(ChartIndex *index, Str path)
{
    Str stem = str_strip_suffix(path_base(path), S(".tgz"));
    for (size_t i = 1; i < stem.len; i++) {
        Str version = str_drop(stem, i + 1);
        bool may_start = stem.ptr[i] == '-' &&
                         str_has_char(str_slice(version, 0, str_find_char(version, '-')), '.');
        if (may_start && add(index, str_slice(stem, 0, i), version, path))
            return;
    }
}

static bool visit(void *index, Str path, FileKind kind)
{
    GuardFailure ignored; /* the check of that chart reports it */
    if (kind == FILE_REGULAR && str_is(path_base(path), "Chart.yaml"))
        guard_try(add_folder, &(ChartFolder){index, path_dir(path)}, &ignored);
    else if (kind == FILE_REGULAR && str_ends(path, S(".tgz")))
        add_archive(index, path);
    return !str_is(path_base(path), "node_modules");
}

static void walk_tree(void *data)
{
    ChartIndex *index = data;
    Arena *a = index->arena;
    Report unwanted = {.arena = a};
    walk_folder(a, &(FolderWalk){.root = path_relative(a, dir_current(a), index->tree),
                                 .visit = visit,
                                 .data = index,
                                 .report = &unwanted});
}

/* Whichever chart asks first must not be charged for the walk, or seem to depend on every file. */
static void build_once(ChartIndex *index)
{
    GuardCleanup locked;
    GuardFailure failure;
    guard_lock(&locked, &index->lock);
    if (!index->is_built) {
        index->by_name = (Map){0};
        Watch *watch = watch_swap(NULL);
        bool finished = guard_run(walk_tree, index, &failure);
        watch_swap(watch);
        if (!finished && failure.out_of_memory)
            guard_raise(failure);
        index->is_built = true;
    }
    guard_pop(&locked);
}

Str chart_index_find(ChartIndex *index, Arena *a, Str name, Str range)
{
    build_once(index);
    watch_note(ACCESS_CHART, name);
    const Entries *entries = map_get(&index->by_name, name);
    const Entry *best = NULL;
    if (!entries)
        return (Str){0};
    VEC_EACH (entry, entries) {
        bool is_newer = !best || semver_compare(&entry->version, &best->version) > 0;
        if (is_newer && metadata_version_fits(a, range, entry->version.original))
            best = entry;
    }
    return best ? best->path : (Str){0};
}
