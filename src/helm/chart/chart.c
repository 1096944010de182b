/* Sorts a listing into a chart and its subcharts. */
#include "helm/chart/chart.h"

#include "base/core/map.h"
#include "base/core/utf8.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "helm/chart/listing.h"
#include "helm/chart/metadata.h"
#include "helm/chart/values.h"

/* The files that Helm treats specially, and those of each entry of charts/. */
typedef struct {
    const ChartFile *metadata, *requirements, *lock, *requirements_lock, *values;
    Map subcharts; /* name to ChartFiles */
} Parts;

bool chart_file_read(Arena *a, const ChartFile *file, Str *bytes, HelmError *error)
{
    Str why;
    *bytes = file->bytes;
    if (!file->unpacked && !file_read(a, file->path, CHART_FILE_LIMIT, bytes, &why))
        return helm_unreadable(a, error, file->path, "%.*s", STR_ARG(why));
    *bytes = str_strip_prefix(*bytes, S("\xEF\xBB\xBF"));
    return true;
}

bool chart_file_load(Arena *a, const ChartFile *file, const Source **out, HelmError *error)
{
    Str bytes;
    if (!chart_file_read(a, file, &bytes, error))
        return false;
    Str text = text_decode(a, bytes, NULL);
    *out = source_new_yaml(a, file->path, text);
    if (text_is_wide(text))
        return helm_invalid(a, error, span_of(*out, 0, 1),
                            "Helm cannot read this file: " TEXT_WIDE_CAUSE);
    return true;
}

bool chart_dependency_has_wrong_path(const ChartDependency *dependency)
{
    ChartWhere where = dependency->place.where;
    return where == CHART_PATH_IS_DEAD || where == CHART_AT_ITS_PATH;
}

Str chart_dependency_cure(Arena *a, const Chart *chart, const ChartDependency *dependency)
{
    if (dependency->place.where == CHART_NOT_FETCHED)
        return dependency->place.why;
    if (chart->unpacked)
        return S("package the chart again after `helm dependency build`");
    if (chart_dependency_has_wrong_path(dependency))
        return S("correct its file:// path");
    if (!dependency->repository.len)
        return S("put it there, or give it a `repository`");
    bool is_published = !str_starts(dependency->repository, S("file://"));
    return str_format(a, "run `helm dependency build %.*s`%s", STR_ARG(chart->path),
                      is_published ? ", or pass --fetch-charts" : "");
}

bool chart_is_library(const Chart *chart)
{
    return str_is(chart->metadata.type, "library");
}

bool chart_file_is_crd(const ChartFile *file)
{
    return str_starts(file->name, S("crds/")) &&
           (path_has_extension(file->name, ".yaml") || path_has_extension(file->name, ".yml") ||
            path_has_extension(file->name, ".json"));
}

static void add_to_subchart(Arena *a, Parts *parts, ChartFile file)
{
    Str entry;
    str_cut(str_strip_prefix(file.name, S("charts/")), '/', &entry, &file.name);
    if (str_starts(entry, S("_")) || str_starts(entry, S(".")))
        return;
    MapEntry *slot = map_entry(a, &parts->subcharts, entry);
    if (!slot->value)
        slot->value = NEW(a, ChartFiles);
    VEC_PUSH(a, (ChartFiles *)slot->value, file);
}

static Parts sort_files(Arena *a, const ChartFiles *files, Chart *chart)
{
    Parts parts = {0};
    VEC_EACH (file, files) {
        if (str_starts(file->name, S("templates/")))
            VEC_PUSH(a, &chart->templates, *file);
        else if (str_starts(file->name, S("charts/")) && !str_ends(file->name, S(".prov")))
            add_to_subchart(a, &parts, *file);
        else if (str_is(file->name, "Chart.yaml"))
            parts.metadata = file;
        else if (str_is(file->name, "values.yaml"))
            parts.values = file;
        else if (str_is(file->name, "values.schema.json"))
            chart->schema = file;
        else if (str_is(file->name, "requirements.yaml"))
            parts.requirements = file;
        else if (str_is(file->name, "requirements.lock"))
            parts.requirements_lock = file;
        else if (str_is(file->name, "Chart.lock"))
            parts.lock = file;
        else
            VEC_PUSH(a, &chart->files, *file);
    }
    return parts;
}

static bool read_lock(Loader *loader, const ChartFile *file, Chart *chart)
{
    const Source *source;
    return !file || (chart_file_load(loader->arena, file, &source, loader->error) &&
                     metadata_read_lock(loader->arena, source, &chart->metadata, loader->error));
}

static bool read_metadata(Loader *loader, const Parts *parts, Chart *chart)
{
    Arena *a = loader->arena;
    const Source *metadata, *requirements = NULL;
    if (!parts->metadata)
        return helm_unreadable(a, loader->error, chart->path,
                               "Helm expects a chart here, and finds no Chart.yaml");
    if (!chart_file_load(a, parts->metadata, &metadata, loader->error) ||
        (parts->requirements &&
         !chart_file_load(a, parts->requirements, &requirements, loader->error)) ||
        !metadata_read(a, metadata, requirements, &chart->metadata, loader->error) ||
        !read_lock(loader, parts->lock, chart) ||
        !read_lock(loader, parts->requirements_lock, chart))
        return false;
    if (str_is(chart->metadata.api_version, "v1") && parts->requirements_lock)
        VEC_PUSH(a, &chart->files, *parts->requirements_lock);
    if (str_is(chart->metadata.api_version, "v1") && parts->requirements)
        VEC_PUSH(a, &chart->files, *parts->requirements);
    return true;
}

static bool read_values(Loader *loader, const ChartFile *file, Chart *chart)
{
    return !file ||
           (chart_file_load(loader->arena, file, &chart->values_source, loader->error) &&
            values_parse(loader->arena, chart->values_source, loader->options->helm_version >= 4,
                         &chart->values, loader->error));
}

static Chart *assemble(Loader *loader, Str path, const ChartFiles *files, int depth);

static Chart *load_archive(Loader *loader, Str path, Str bytes, int depth)
{
    ChartFiles files = {0};
    return listing_from_archive(loader, path, bytes, &files) ? assemble(loader, path, &files, depth)
                                                             : NULL;
}

static Chart *load_subchart(Loader *loader, const Chart *parent, const MapEntry *entry, int depth)
{
    Arena *a = loader->arena;
    const ChartFiles *files = entry->value;
    Str path = path_join(a, parent->path, str_concat(a, S("charts/"), entry->key)), bytes;
    if (!str_ends(entry->key, S(".tgz")) || files->items[0].name.len)
        return assemble(loader, path, files, depth);
    if (!chart_file_read(a, &files->items[0], &bytes, loader->error))
        return NULL;
    return load_archive(loader, path, bytes, depth);
}

static Chart *assemble(Loader *loader, Str path, const ChartFiles *files, int depth)
{
    Arena *a = loader->arena;
    if (depth > CHART_NESTING_LIMIT) {
        helm_unreadable(a, loader->error, path, "subcharts nest more than %d deep",
                        CHART_NESTING_LIMIT);
        return NULL;
    }
    Chart *chart = NEW(a, Chart);
    chart->path = path;
    chart->unpacked = files->len && files->items[0].unpacked;
    Parts parts = sort_files(a, files, chart);
    if (!read_metadata(loader, &parts, chart) || !read_values(loader, parts.values, chart))
        return NULL;
    MAP_EACH (entry, &parts.subcharts) {
        Chart *subchart = load_subchart(loader, chart, entry, depth + 1);
        if (!subchart)
            return NULL;
        VEC_PUSH(a, &chart->subcharts, subchart);
    }
    return chart;
}

static Chart *load_path(Loader *loader, Str path, int depth);

static ChartRequest request_for(const Chart *chart, const ChartDependency *dependency)
{
    return (ChartRequest){dependency->name, dependency->version, dependency->repository,
                          chart->path, dependency->locked};
}

static Chart *load_place(Loader *loader, Str path, int depth)
{
    Arena *a = loader->arena;
    Str tree = loader->tree;
    if (!file_is_inside(a, path, tree))
        file_real_path(a, path, &loader->tree);
    Chart *chart = load_path(loader, path, depth + 1);
    loader->tree = tree;
    return chart;
}

/* NULL if it cannot serve. Its faults are not those of the published chart, so they are dropped. */
static Chart *load_stand_in(Loader *loader, const ChartDependency *dependency, int depth)
{
    if (strvec_has(&loader->open_names, dependency->name))
        return NULL; /* the charts of the tree depend on each other in a circle */
    Chart *chart = load_place(loader, dependency->place.path, depth);
    bool fits =
        chart && metadata_version_fits(loader->arena, dependency->version, chart->metadata.version);
    return fits ? chart : NULL;
}

/* Loads the dependency from wherever the source of charts has it. */
static bool add_dependency(Loader *loader, Chart *chart, ChartDependency *dependency, int depth)
{
    Arena *a = loader->arena;
    const ChartSource *source = loader->options->source;
    ChartRequest request = request_for(chart, dependency);
    /* A path in a packaged chart led somewhere on the machine that packaged it. */
    if (!source || (chart->unpacked && str_starts(request.repository, S("file://"))))
        return true;
    /* Helm downloads nothing for a packaged chart. */
    if (chart->unpacked)
        request.repository = (Str){0};
    dependency->place = source->find(source, a, &request);
    Chart *found = NULL;
    switch (dependency->place.where) {
    case CHART_AT_ITS_PATH:
        found = load_place(loader, dependency->place.path, depth);
        if (!found)
            return false;
        break;
    case CHART_BY_NAME:
        found = load_stand_in(loader, dependency, depth);
        break;
    case CHART_PUBLISHED: {
        /* It is named as if `helm dependency build` had put it there, and so are its findings. */
        Str name = str_concat(a, S("charts/"), dependency->place.path);
        found = load_archive(loader, path_join(a, chart->path, name), dependency->place.archive,
                             depth + 1);
        if (!found)
            return false;
        break;
    }
    case CHART_OUTSIDE_TREE:
        VEC_PUSH(a, &loader->outside, dependency->place.path);
        break;
    case CHART_NOWHERE:
    case CHART_NOT_FETCHED:
    case CHART_PATH_IS_DEAD:
        break;
    }
    dependency->missing = !found || !str_eq(found->metadata.name, dependency->name);
    if (!dependency->missing)
        VEC_PUSH(a, &chart->subcharts, found);
    return true;
}

/* Helm asks only this of the top chart: that each dependency's name occurs in charts/. */
static bool find_dependencies(Loader *loader, Chart *chart, int depth)
{
    Arena *a = loader->arena;
    Map present = {0}, added = {0};
    VEC_EACH (subchart, &chart->subcharts)
        map_add(a, &present, (*subchart)->metadata.name);
    VEC_EACH (dependency, &chart->metadata.dependencies) {
        /* Two aliases may want one chart in two versions. */
        Str version = str_or(dependency->locked, dependency->version);
        Str key = str_join(a, (Str[]){dependency->name, version}, 2, S("\n"));
        dependency->missing = !map_has(&present, dependency->name) && !map_has(&added, key);
        if (dependency->missing && !add_dependency(loader, chart, dependency, depth))
            return false;
        if (!dependency->missing)
            map_add(a, &added, key);
    }
    return true;
}

static Chart *load_path(Loader *loader, Str path, int depth)
{
    Chart *chart = NULL;
    ChartFiles files = {0};
    Str bytes, why;
    if (file_info(path).kind == FILE_DIRECTORY) {
        if (listing_from_folder(loader, path, &files))
            chart = assemble(loader, path, &files, depth);
    } else if (file_read(loader->arena, path, CHART_ARCHIVE_LIMIT, &bytes, &why)) {
        chart = load_archive(loader, path, bytes, depth);
    } else {
        helm_unreadable(loader->arena, loader->error, path, "%.*s", STR_ARG(why));
    }
    if (!chart)
        return NULL;
    VEC_PUSH(loader->arena, &loader->open_names, chart->metadata.name);
    bool is_whole = find_dependencies(loader, chart, depth);
    loader->open_names.len--;
    return is_whole ? chart : NULL;
}

Chart *chart_load(Arena *a, Str path, const ChartOptions *options, HelmError *error)
{
    Loader loader = {.arena = a, .options = options, .error = error, .tree = options->tree};
    Chart *chart = options->archive.len ? load_archive(&loader, path, options->archive, 0)
                                        : load_path(&loader, path_clean(a, path), 0);
    if (chart)
        chart->outside = loader.outside;
    else if (loader.outside.len && error->kind == HELM_ERROR_UNREADABLE)
        error->message = str_format(a, "%.*s (%.*s leads out of the tree, and was not read)",
                                    STR_ARG(error->message), STR_ARG(loader.outside.items[0]));
    return chart;
}
