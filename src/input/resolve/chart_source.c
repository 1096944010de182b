/* A file:// address is the chart's own word on where its dependency is, so no other chart stands
 * in for it. */
#include "input/resolve/chart_source.h"

#include "base/os/file.h"
#include "base/os/path.h"

typedef struct {
    ChartSource source;
    Str path, tree;
    ChartIndex *index;
    ChartStore *store;
} Finder;

/* A chart that is named alone, outside any repository, may depend on the charts beside it. */
static Str reach_of_paths(Arena *a, const Finder *finder)
{
    Str real;
    bool is_whole_tree = file_real_path(a, finder->path, &real) && str_eq(real, finder->tree);
    bool is_repository = file_link_info(path_join(a, finder->tree, S(".git"))).kind != FILE_MISSING;
    return is_whole_tree && !is_repository ? path_dir(finder->tree) : finder->tree;
}

static Str nearest_existing(Str path)
{
    while (file_link_info(path).kind == FILE_MISSING && !STR_IN(path, ".", "/"))
        path = path_dir(path);
    return path;
}

/* That is how git leaves a submodule that is not checked out. */
static bool is_empty_folder(Arena *a, Str path)
{
    DirEntries entries;
    Str why;
    return dir_list(a, path, &entries, &why) && entries.len == 0;
}

static ChartWhere judge_path(Arena *a, const Finder *finder, Str path)
{
    Str existing = nearest_existing(path);
    bool is_chart = file_info(path_join(a, path, S("Chart.yaml"))).kind == FILE_REGULAR;
    /* Beyond the tree, what is absent here may be there where the chart is built. */
    if (!file_is_inside(a, existing, reach_of_paths(a, finder)))
        return is_chart ? CHART_OUTSIDE_TREE : CHART_NOWHERE;
    if (is_chart)
        return CHART_AT_ITS_PATH;
    return is_empty_folder(a, existing) ? CHART_NOWHERE : CHART_PATH_IS_DEAD;
}

static ChartPlace stand_in(Arena *a, const Finder *finder, const ChartRequest *request)
{
    if (!finder->index || request->takes_no_stand_in)
        return (ChartPlace){CHART_NOWHERE};
    Str path = chart_index_find(finder->index, a, request->name, request->version);
    return (ChartPlace){path.len ? CHART_BY_NAME : CHART_NOWHERE, path};
}

static ChartPlace find(const ChartSource *self, Arena *a, const ChartRequest *request)
{
    const Finder *finder = (const Finder *)self;
    Str address = request->repository;
    if (str_take_prefix(&address, S("file://"))) {
        Str path = path_resolve(a, request->from, address);
        return (ChartPlace){judge_path(a, finder, path), path};
    }
    ChartRequest wanted = *request;
    wanted.version = str_or(request->locked, request->version);
    ChartPlace place = stand_in(a, finder, &wanted);
    if (place.where == CHART_NOWHERE)
        place = chart_store_find(finder->store, &wanted);
    /* A library has often moved on since it was locked. Checking with it beats checking nothing,
     * and the report says so. */
    if (place.where == CHART_NOWHERE && request->locked.len)
        place = stand_in(a, finder, request);
    return place;
}

const ChartSource *chart_source_new(Arena *a, Str path, Str tree, ChartIndex *index,
                                    ChartStore *store)
{
    Finder *finder = NEW(a, Finder);
    *finder = (Finder){{find}, path, tree, index, store};
    return &finder->source;
}
