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
    *out = source_new(a, file->path, text);
    if (text_is_wide(text))
        return helm_invalid(a, error, span_of(*out, 0, 1),
                            "Helm cannot read this file: " TEXT_WIDE_CAUSE);
    return true;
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

static bool check_lock(Loader *loader, const ChartFile *file)
{
    const Source *source;
    return !file || (chart_file_load(loader->arena, file, &source, loader->error) &&
                     metadata_check_lock(loader->arena, source, loader->error));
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
        !check_lock(loader, parts->lock) || !check_lock(loader, parts->requirements_lock))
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

/* Loads the dependency from where `helm dependency build` would copy it, if that is a folder. */
static bool add_local_dependency(Loader *loader, Chart *chart, ChartDependency *dependency,
                                 int depth)
{
    Arena *a = loader->arena;
    if (chart->unpacked || !str_starts(dependency->repository, S("file://")))
        return true;
    Str path = path_resolve(a, chart->path, str_strip_prefix(dependency->repository, S("file://")));
    if (file_info(path_join(a, path, S("Chart.yaml"))).kind != FILE_REGULAR)
        return true;
    if (!file_is_inside(a, path, loader->options->dependency_tree)) {
        VEC_PUSH(a, &loader->outside, path);
        return true;
    }
    Str tree = loader->tree;
    if (!file_is_inside(a, path, tree))
        file_real_path(a, path, &loader->tree);
    Chart *local = load_path(loader, path, depth + 1);
    loader->tree = tree;
    if (!local)
        return false;
    dependency->missing = !str_eq(local->metadata.name, dependency->name);
    if (!dependency->missing)
        VEC_PUSH(a, &chart->subcharts, local);
    return true;
}

/* Helm asks only this of the top chart: that each dependency's name occurs in charts/. */
static bool find_dependencies(Loader *loader, Chart *chart, int depth)
{
    Map present = {0};
    VEC_EACH (subchart, &chart->subcharts)
        map_add(loader->arena, &present, (*subchart)->metadata.name);
    VEC_EACH (dependency, &chart->metadata.dependencies) {
        dependency->missing = !map_has(&present, dependency->name);
        if (dependency->missing && loader->options->dependency_tree.len &&
            !add_local_dependency(loader, chart, dependency, depth))
            return false;
        if (!dependency->missing)
            map_add(loader->arena, &present, dependency->name);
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
    return chart && find_dependencies(loader, chart, depth) ? chart : NULL;
}

Chart *chart_load(Arena *a, Str path, const ChartOptions *options, HelmError *error)
{
    Loader loader = {.arena = a, .options = options, .error = error, .tree = options->tree};
    Chart *chart = load_path(&loader, path_clean(a, path), 0);
    if (chart)
        chart->outside = loader.outside;
    else if (loader.outside.len && error->kind == HELM_ERROR_UNREADABLE)
        error->message = str_format(a, "%.*s (%.*s leads out of the tree, and was not read)",
                                    STR_ARG(error->message), STR_ARG(loader.outside.items[0]));
    return chart;
}
