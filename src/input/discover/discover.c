/* Turns the paths that the user gave into inputs. */
#include "input/discover/discover.h"
#include "base/core/map.h"
#include "base/core/utf8.h"
#include "base/os/path.h"
#include "image/dockerfile/syntax.h"
#include "image/store/image_source.h"
#include "input/discover/classify.h"
#include "input/discover/walk.h"

/* Operator templates are written by hand; a larger file is not read twice to find out. */
enum { LARGEST_OPERATOR_TEMPLATE = 4 << 20 };

typedef struct {
    Arena *arena;
    const Options *options;
    Report *report;
    Inputs inputs;
    Map seen;             /* real paths of the charts and files already taken */
    Map operator_folders; /* to the number of their input, from 1 */
    Str given, tree;      /* the path in hand, and its tree */
    bool named;
    StrVec manifests; /* found in the current walk */
    StrVec charts;    /* the chart folders that the walk is inside */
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

static void add_manifests(Discovery *d, Str path, StrVec files, bool named)
{
    if (files.len)
        add(d, INPUT_MANIFESTS, path, named)->files = files;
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

static bool is_operator_template(Str path)
{
    if (!classify_is_data_file(path) &&
        !STR_IN(path_extension(path), ".tmpl", ".tpl", ".gotmpl", ".template"))
        return false;
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    Str text = {0}, why;
    if (file_read(a, path, LARGEST_OPERATOR_TEMPLATE, &text, &why))
        text = text_decode(a, text, NULL);
    bool found = str_contains(text, S("{{")) && operator_template_recognise(text);
    scratch_close(&scratch);
    return found;
}

/* A chart's own folders belong to it; its others (ci/, examples/) may hold further charts. */
static bool visit_folder(Discovery *d, Str path)
{
    Arena *a = d->arena;
    if (d->charts.len && str_eq(path_dir(path), d->charts.items[d->charts.len - 1]) &&
        STR_IN(path_base(path), "templates", "charts", "crds"))
        return false;
    if (is_chart(a, path)) {
        add_once(d, INPUT_CHART, path, false);
        VEC_PUSH(a, &d->charts, path);
    }
    bool is_go_vendor = str_is(path_base(path), "vendor") &&
                        file_link_info(path_join(a, path, S("modules.txt"))).kind == FILE_REGULAR;
    return !is_go_vendor && !str_is(path_base(path), "node_modules");
}

static bool visit(void *discovery, Str path, FileKind kind)
{
    Discovery *d = discovery;
    while (d->charts.len && !path_within(path, d->charts.items[d->charts.len - 1]) &&
           !str_is(d->charts.items[d->charts.len - 1], "."))
        d->charts.len--;
    if (kind == FILE_DIRECTORY)
        return visit_folder(d, path);

    bool dockerfile = dockerfile_name_matches(path), data = classify_is_data_file(path);
    if ((d->charts.len && !dockerfile) ||
        (kind == FILE_LINK && file_info(path).kind == FILE_DIRECTORY))
        return false;
    if (kind == FILE_SPECIAL || (kind == FILE_LINK && !file_is_inside(d->arena, path, d->tree))) {
        if (dockerfile || data)
            report_unchecked(
                d->report, path, "%s",
                kind == FILE_SPECIAL ? "it is a pipe, socket or device, not a regular file"
                : file_info(path).kind == FILE_MISSING
                    ? "it is a link that leads nowhere, or in a loop"
                    : "it is a link that leads outside the tree; name its target to check it");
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
    }
    return false;
}

static void discover_folder(Discovery *d, Str path)
{
    d->manifests = d->charts = (StrVec){0};
    if (is_chart(d->arena, path)) {
        add_once(d, INPUT_CHART, path, true);
        VEC_PUSH(d->arena, &d->charts, path);
    }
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
    if (regular && dockerfile_name_matches(path)) {
        add_once(d, INPUT_DOCKERFILE, path, d->named);
    } else if (regular && is_archive_name(path)) {
        if (d->named)
            add_once(d, INPUT_CHART, path, true);
    } else if (first_visit(d, path)) {
        VEC_PUSH(d->arena, &only, path);
        if (regular && is_operator_template(path))
            add_operator_template(d, path, d->named);
        else if (d->named || classify_is_data_file(path))
            add_manifests(d, path, only, d->named);
    }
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
                               : kind == FILE_SPECIAL || dockerfile_name_matches(path) ||
                                     (is_archive_name(path) && d->named);
    if (kind == FILE_MISSING && d->named) {
        report_missing(d, path);
    } else if (!own_input &&
               find_enclosing_chart(a, path_join(a, path, is_folder ? S("-") : S(".")), &chart)) {
        d->tree = run_tree_for(a, chart);
        add_once(d, INPUT_CHART, chart, d->named);
    } else if (kind != FILE_MISSING) {
        d->tree = run_tree_for(a, path);
        if (is_folder)
            discover_folder(d, path);
        else if (d->named || file_is_inside(a, path, d->tree))
            discover_file(d, path, kind == FILE_REGULAR);
    }
}

Inputs run_discover(Arena *a, const Options *options, Report *report)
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
