/* `helmCharts`: finds the chart and its values. The caller's function renders it. */
#include "base/os/file.h"
#include "base/os/path.h"
#include "kube/kustomize/builder.h"

Node chart_from_old_fields(Layer *l, const Node *entry)
{
    static const char *const names[][2] = {
        {"chartName", "name"},           {"chartVersion", "version"},
        {"chartRepoUrl", "repo"},        {"values", "valuesFile"},
        {"valuesLocal", "valuesInline"}, {"valuesMerge", "valuesMerge"},
        {"releaseName", "releaseName"}};
    Node chart = tree_empty(NODE_MAP, entry->span);
    for (size_t i = 0; i < COUNT(names); i++)
        if (node_get(entry, names[i][0]))
            tree_set(l->arena, &chart, str_from(names[i][1]), *node_get(entry, names[i][0]));
    return chart;
}

static bool add_values_file(Layer *l, const Node *name, KustomizeChart *chart)
{
    Trees documents = {0};
    bool ok = load_file(l, name, false, &documents);
    if (documents.len)
        VEC_PUSH(l->arena, &chart->values, documents.items);
    return ok;
}

/* `valuesMerge` says whether the inline values win over the file's, lose, or replace them. The file
 * defaults to the chart's own. */
static bool add_values(Layer *l, const Node *entry, Str chart_name, KustomizeChart *chart)
{
    const Node *file = node_get(entry, "valuesFile"), *own = node_get(entry, "valuesInline");
    const Node *more = node_get(entry, "additionalValuesFiles");
    Str mode = node_count(own) ? node_text_at(entry, "valuesMerge") : S("");
    bool inline_loses = str_is(mode, "merge"), ok = true;
    Node defaults = tree_string(path_join(l->arena, chart_name, S("values.yaml")), entry->span);
    if (!STR_IN(mode, "", "merge", "override", "replace"))
        return refuse(l, entry->span, "`valuesMerge` must be merge, override or replace");
    if (inline_loses)
        VEC_PUSH(l->arena, &chart->values, own);
    if (node_text(file).len && !str_is(mode, "replace"))
        ok = add_values_file(l, file, chart);
    else if (inline_loses && chart->folder.len)
        ok = add_values_file(l, &defaults, chart);
    if (node_count(own) && !inline_loses)
        VEC_PUSH(l->arena, &chart->values, own);
    NODE_EACH_ITEM (name, more)
        ok &= add_values_file(l, name, chart);
    return ok;
}

/* Kustomize keeps what it downloads in a folder for each version. */
static Str chart_folder_name(Arena *a, const Node *entry, Str home)
{
    Str name = node_text_at(entry, "name"), version = node_text_at(entry, "version");
    home = str_or(home, S("charts"));
    if (version.len && node_text_at(entry, "repo").len)
        home = path_join(a, home, str_join(a, (Str[]){name, version}, 2, S("-")));
    return path_join(a, home, name);
}

bool chart_inflate(Layer *l, const Node *entry, Str home)
{
    const KustomizeOptions *options = l->builder->options;
    const Node *name = node_get(entry, "name");
    if (!node_text(name).len)
        return refuse(l, entry->span, "this chart needs a `name`");
    KustomizeChart chart = {entry};
    Str folder = chart_folder_name(l->arena, entry, home), real;
    bool is_here = file_info(path_resolve(l->arena, l->dir, folder)).kind == FILE_DIRECTORY;
    bool is_local = is_here || !node_text_at(entry, "repo").len;
    if (is_local && !load_locate(l, folder, name->span, &chart.folder, &real))
        return false;
    if (!add_values(l, entry, folder, &chart))
        return false;
    if (!options->render_chart) {
        fault_add(l, KUSTOMIZE_UNKNOWN, name->span, "this chart is not rendered");
        return false;
    }
    KustomizeTexts texts = {0};
    Trees documents = {0};
    Resources resources = {0};
    bool ok = options->render_chart(options->data, &chart, &texts);
    VEC_EACH (text, &texts)
        ok &= load_rendered(l, *text, &documents);
    ok &= load_objects(l, &documents, &resources);
    VEC_EACH (r, &resources)
        ok &= pile_add(l, *r, name->span);
    return ok;
}
