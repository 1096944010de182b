/* Turns the paths that the user gave into inputs. */
#include "input/discover/discover.h"
#include "base/core/map.h"
#include "base/core/utf8.h"
#include "base/os/path.h"
#include "image/dockerfile/syntax.h"
#include "image/store/image_source.h"
#include "input/discover/classify.h"
#include "input/discover/walk.h"

/* Templates are written by hand; a larger file is not read here to find out what it is. */
enum { LARGEST_TEMPLATE = 4 << 20 };

typedef struct {
    Str folder;
    size_t input;
} OpenChart;

typedef struct {
    Arena *arena;
    const Options *options;
    Report *report;
    Inputs inputs;
    Map seen;             /* real paths of the files already taken */
    Map chart_folders;    /* real paths, to the number of their input, from 1 */
    Map operator_folders; /* to the number of their input, from 1 */
    Str given, tree;      /* the path in hand, and its tree */
    bool named;
    StrVec manifests;      /* found in the current walk */
    VEC(OpenChart) charts; /* those that the walk is inside */
} Discovery;

Str run_tree_for(Arena *a, Str path)
{
    Str dir = file_info(path).kind == FILE_DIRECTORY ? path : path_dir(path_clean(a, path));
    file_real_path(a, dir, &dir);
    Str repository = walk_repository(a, dir);
    return repository.len ? repository : dir;
}

bool run_leaves_working_tree(Arena *a, Str path)
{
    Str real;
    path = path_resolve(a, dir_current(a), path);
    while (path.len > 1 && file_link_info(path).kind == FILE_MISSING)
        path = path_dir(path);
    if (file_real_path(a, path, &real) && str_eq(real, path))
        return false; /* no link is on the way */
    Str tree = run_tree_for(a, S("."));
    return !str_is(tree, "/") && path_within(path, tree) && !file_is_inside(a, path, tree);
}

static bool first_visit(Discovery *d, Str path)
{
    file_real_path(d->arena, path, &path);
    return map_add(d->arena, &d->seen, path);
}

static Input *add(Discovery *d, InputKind kind, Str path, bool named)
{
    VEC_PUSH(d->arena, &d->inputs, (Input){kind, path, .tree = d->tree, .named = named});
    return &d->inputs.items[d->inputs.len - 1];
}

static void add_once(Discovery *d, InputKind kind, Str path, bool named)
{
    if (first_visit(d, path))
        add(d, kind, path, named);
}

/* The index of the chart's input, which is added at the first call. */
static size_t add_chart(Discovery *d, Str path, bool named)
{
    Str real = path;
    file_real_path(d->arena, path, &real);
    MapEntry *chart = map_entry(d->arena, &d->chart_folders, real);
    if (!chart->value) {
        add(d, INPUT_CHART, path, false);
        chart->value = (void *)(uintptr_t)d->inputs.len;
    }
    size_t index = (uintptr_t)chart->value - 1;
    d->inputs.items[index].named |= named;
    return index;
}

static void open_chart(Discovery *d, Str path, bool named)
{
    OpenChart chart = {path, add_chart(d, path, named)};
    VEC_PUSH(d->arena, &d->charts, chart);
}

static void add_manifests(Discovery *d, Str path, StrVec files, bool named)
{
    if (files.len == 0)
        return;
    Input *input = add(d, INPUT_MANIFESTS, path, named);
    input->files = files;
    if (named)
        input->named_paths = files;
}

static void add_operator_template(Discovery *d, Str path, bool named)
{
    MapEntry *folder = map_entry(d->arena, &d->operator_folders, path_dir(path));
    if (!folder->value) {
        add(d, INPUT_OPERATOR, folder->key, named);
        folder->value = (void *)(uintptr_t)d->inputs.len;
    }
    VEC_PUSH(d->arena, &d->inputs.items[(uintptr_t)folder->value - 1].files, path);
}

static bool is_chart(Arena *a, Str dir)
{
    return file_link_info(path_join(a, dir, S("Chart.yaml"))).kind != FILE_MISSING;
}

static bool is_charts_own_folder(Str name)
{
    return STR_IN(name, "templates", "charts", "crds");
}

static bool is_charts_own_file(Str name)
{
    return STR_IN(name, "Chart.yaml", "values.yaml", "values.schema.json", "requirements.yaml");
}

bool discover_helm_reads(Arena *a, Str chart, Str path)
{
    Str here = dir_current(a), first, rest;
    Str inside = path_relative(a, path_resolve(a, here, chart), path_resolve(a, here, path));
    str_cut(inside, '/', &first, &rest);
    return is_charts_own_folder(first) || is_charts_own_file(inside);
}

static bool text_passes(Str path, bool (*test)(Str text))
{
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    Str bytes, why;
    bool passes =
        file_read(a, path, LARGEST_TEMPLATE, &bytes, &why) && test(text_decode(a, bytes, NULL));
    scratch_close(&scratch);
    return passes;
}

static bool has_go_template_name(Str path)
{
    return STR_IN(path_extension(path), ".tmpl", ".tpl", ".gotmpl", ".template");
}

static bool is_dockerfile(Str path)
{
    return dockerfile_name_matches(path) || classify_is_dockerfile_template(path);
}

static bool is_data(Str path)
{
    return classify_is_data_file(path) || classify_is_data_template(path);
}

static bool is_operator_template(Str path)
{
    return (is_data(path) || has_go_template_name(path)) &&
           text_passes(path, operator_template_recognise);
}

/* pod.yaml.j2, pod.j2: some tool makes a manifest of it. */
static bool is_foreign_template(Str path)
{
    Str extension = path_extension(path);
    bool has_such_name = classify_is_data_file(str_strip_suffix(path, extension)) ||
                         has_go_template_name(path) || classify_is_for_another_engine(path);
    return has_such_name && text_passes(path, classify_mentions_object);
}

static bool is_plain_manifest(Str text)
{
    return classify_mentions_object(text) && !str_contains(text, S("{{"));
}

/* The innermost chart that the walk is inside, or NULL. */
static const OpenChart *chart_around(Discovery *d, Str path)
{
    for (; d->charts.len; d->charts.len--) {
        const OpenChart *chart = &d->charts.items[d->charts.len - 1];
        if (str_is(chart->folder, ".") || path_within(path, chart->folder))
            return chart;
    }
    return NULL;
}

/* A chart's own folders belong to it; its others (ci/, examples/) may hold further charts. */
static bool visit_folder(Discovery *d, const OpenChart *chart, Str path)
{
    Arena *a = d->arena;
    if (chart && str_eq(path_dir(path), chart->folder) && is_charts_own_folder(path_base(path)))
        return false;
    const char *language = walk_test_data_language(a, path);
    if (language) {
        report_unchecked(d->report, path, "%s's tests keep their inputs there; name it to check it",
                         language);
        return false;
    }
    if (is_chart(a, path))
        open_chart(d, path, false);
    return !walk_is_vendored(a, path);
}

static void visit_file_of_chart(Discovery *d, const OpenChart *chart, Str path)
{
    if (classify_is_data_file(path) && !is_charts_own_file(path_base(path)) &&
        text_passes(path, classify_mentions_object))
        VEC_PUSH(d->arena, &d->inputs.items[chart->input].manifests, path);
}

/* Why the walk does not read an entry, or NULL if it does. */
static const char *why_unread(const Discovery *d, Str path, FileKind kind)
{
    if (kind == FILE_SPECIAL)
        return "it is a pipe, socket or device, not a regular file";
    if (kind != FILE_LINK || file_is_inside(d->arena, path, d->tree))
        return NULL;
    return file_info(path).kind == FILE_MISSING
               ? "it is a link that leads nowhere, or in a loop"
               : "it is a link that leads outside the tree; name its target to check it";
}

static void visit_file(Discovery *d, Str path, FileKind kind)
{
    bool dockerfile = is_dockerfile(path), data = is_data(path);
    const char *unread = why_unread(d, path, kind);
    if (unread) {
        if (dockerfile || data)
            report_unchecked(d->report, path, "%s", unread);
    } else if (str_eq_nocase(path_base(path), S("Chart.yaml")) &&
               file_info(path_join(d->arena, path_dir(path), S("templates"))).kind ==
                   FILE_DIRECTORY) {
        report_unchecked(d->report, path,
                         "Helm takes its folder for a chart only if it is spelt `Chart.yaml`");
    } else if (dockerfile) {
        add_once(d, INPUT_DOCKERFILE, path, false);
    } else if (is_operator_template(path)) {
        if (first_visit(d, path))
            add_operator_template(d, path, false);
    } else if (data) {
        VEC_PUSH(d->arena, &d->manifests, path);
    } else if (is_foreign_template(path)) {
        report_unchecked(d->report, path, WHY_FOREIGN_TEMPLATE);
    }
}

static bool visit(void *discovery, Str path, FileKind kind)
{
    Discovery *d = discovery;
    const OpenChart *chart = chart_around(d, path);
    if (kind == FILE_DIRECTORY)
        return visit_folder(d, chart, path);
    if (kind == FILE_LINK && file_info(path).kind == FILE_DIRECTORY)
        return false;
    if (!chart || is_dockerfile(path))
        visit_file(d, path, kind);
    else if (kind == FILE_REGULAR)
        visit_file_of_chart(d, chart, path);
    return false;
}

static void discover_folder(Discovery *d, Str path)
{
    d->manifests = (StrVec){0};
    d->charts.len = 0;
    if (is_chart(d->arena, path))
        open_chart(d, path, d->named);
    walk_folder(d->arena, &(FolderWalk){path, &d->options->skip, visit, d, d->report});
    add_manifests(d, path, d->manifests, false);
}

/* The chart that a file or folder lies in, as the user would reach it. A subchart may use its
 * parent's helpers and values, so its files stand for the parent. */
static bool find_enclosing_chart(Arena *a, Str path, Str *chart)
{
    Str dir, found = {0};
    if (!file_real_path(a, path_dir(path), &dir))
        return false;
    Str repository = walk_repository(a, dir), start = dir;
    for (; !found.len && dir.len > 1 && dir.len >= repository.len; dir = path_dir(dir))
        found = is_chart(a, dir) ? dir : found;
    if (!found.len)
        return false;
    while (str_is(path_base(path_dir(found)), "charts") && is_chart(a, path_dir(path_dir(found))))
        found = path_dir(path_dir(found));

    Str real;
    *chart = path_join(a, path_dir(path), path_relative(a, start, found));
    if (!file_real_path(a, *chart, &real) || !str_eq(real, found))
        *chart = found;
    return true;
}

static bool is_archive_name(Str path)
{
    return path_has_extension(path, ".tgz") || path_has_extension(path, ".tar.gz");
}

static void discover_file(Discovery *d, Str path, bool regular)
{
    StrVec only = {0};
    if (regular && is_dockerfile(path)) {
        add_once(d, INPUT_DOCKERFILE, path, d->named);
    } else if (regular && is_archive_name(path)) {
        if (d->named)
            add_once(d, INPUT_CHART, path, true);
    } else if (first_visit(d, path)) {
        VEC_PUSH(d->arena, &only, path);
        if (regular && is_operator_template(path))
            add_operator_template(d, path, d->named);
        else if (d->named || is_data(path))
            add_manifests(d, path, only, d->named);
    }
}

/* A file of a chart stands for the chart. A manifest that Helm does not install, such as
 * examples/pod.yaml, is checked by itself as well, and so is a folder of them. */
static void discover_in_chart(Discovery *d, Str chart, Str path)
{
    Arena *a = d->arena;
    d->tree = run_tree_for(a, chart);
    size_t index = add_chart(d, chart, d->named);
    if (!d->named)
        return;
    VEC_PUSH(a, &d->inputs.items[index].named_paths, path);
    if (discover_helm_reads(a, chart, path))
        return;
    if (file_info(path).kind == FILE_DIRECTORY)
        discover_folder(d, path);
    else if (classify_is_data_file(path) && text_passes(path, is_plain_manifest))
        discover_file(d, path, true);
}

static void report_missing(Discovery *d, Str path)
{
    Str bytes, why = {0};
    file_read(d->arena, path, 0, &bytes, &why);
    report_failure(d->report, path, "%.*s", STR_ARG(why));
}

static void discover_path(void *discovery)
{
    Discovery *d = discovery;
    Arena *a = d->arena;
    Str given = d->given;
    Str path = given.len ? path_clean(a, given) : given, chart;
    d->tree = (Str){0};
    if (str_is(given, "-")) {
        discover_file(d, given, false);
        return;
    }
    if (d->named && image_recognise(a, given)) {
        add_once(d, INPUT_IMAGE, given, true);
        return;
    }
    if (!d->named && (walk_skips(&d->options->skip, path_resolve(a, dir_current(a), path)) ||
                      run_leaves_working_tree(a, path)))
        return;

    FileKind kind = file_info(path).kind;
    bool is_folder = kind == FILE_DIRECTORY;
    bool own_input = is_folder ? is_chart(a, path)
                               : kind == FILE_SPECIAL || is_dockerfile(path) ||
                                     (is_archive_name(path) && d->named);
    if (kind == FILE_MISSING && d->named) {
        report_missing(d, path);
    } else if (!own_input &&
               find_enclosing_chart(a, path_join(a, path, is_folder ? S("-") : S(".")), &chart)) {
        discover_in_chart(d, chart, path);
    } else if (kind != FILE_MISSING) {
        d->tree = run_tree_for(a, path);
        if (is_folder)
            discover_folder(d, path);
        else if (d->named || file_is_inside(a, path, d->tree))
            discover_file(d, path, kind == FILE_REGULAR);
    }
}

Inputs discover_inputs(Arena *a, const Options *options, Report *report)
{
    Discovery d = {a, options, report, .named = !options->changed_files};
    VEC_EACH (path, &options->paths) {
        GuardFailure failure;
        d.given = *path;
        if (!guard_run(discover_path, &d, &failure))
            report_limit(report, *path, &failure);
    }
    if (options->cluster.installed)
        add(&d, INPUT_INSTALLED, S("--installed"), true);
    return d.inputs;
}
