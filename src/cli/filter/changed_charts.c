/* The names that the changed charts have now, and had before. */
#include "cli/filter/changed_charts.h"

#include "base/core/utf8.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "helm/chart/chart.h"
#include "syntax/yaml/load.h"

enum { CHARTS_RECALLED = 100 }; /* each takes a run of git */

typedef struct {
    Changes *changes;
    Str file;
} ChartYaml;

static void add_name_in(Changes *changes, Str text)
{
    Arena *a = changes->arena;
    YamlError error;
    const Source *source = source_new(a, S("Chart.yaml"), text_decode(a, text, NULL));
    map_add(a, &changes->chart_names, node_text_at(yaml_load(a, source, &error), "name"));
}

static void add_names(void *data)
{
    const ChartYaml *chart = data;
    Changes *changes = chart->changes;
    Str text, why;
    if (file_link_info(chart->file).kind == FILE_REGULAR &&
        file_read(changes->arena, chart->file, CHART_FILE_LIMIT, &text, &why))
        add_name_in(changes, text);
    if (!map_has(&changes->files, chart->file))
        return;
    EarlierText was = changes_earlier_text(changes, chart->file, &text);
    if (was == EARLIER_KNOWN)
        add_name_in(changes, text);
    changes->may_rename_any_chart |= was == EARLIER_UNKNOWN;
}

/* cert-manager-1.2.3.tgz is `cert` or `cert-manager`. */
static void add_archive_names(Changes *changes, Str file)
{
    Str name = path_base(file);
    for (size_t i = 0; i < name.len; i++)
        if (name.ptr[i] == '-')
            map_add(changes->arena, &changes->chart_names, str_slice(name, 0, i));
}

void changed_charts_find(Changes *changes)
{
    size_t count = 0;
    MAP_EACH (entry, &changes->files) {
        Str file = entry->key;
        if (path_has_extension(file, ".tgz"))
            add_archive_names(changes, file);
        /* A submodule, or a folder that a hook named. */
        changes->may_rename_any_chart |= file_info(file).kind == FILE_DIRECTORY;
        if (changes->may_rename_any_chart)
            return;
        if (!STR_IN(path_base(file), "Chart.yaml", "requirements.yaml"))
            continue;
        ChartYaml chart = {changes, path_join(changes->arena, path_dir(file), S("Chart.yaml"))};
        GuardFailure failure;
        if (++count > CHARTS_RECALLED || !guard_run(add_names, &chart, &failure))
            changes->may_rename_any_chart = true;
    }
}
