/* Paths are compared in their real, absolute form. */
#include "cli/filter/changed.h"

#include "base/core/map.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "cli/filter/git.h"
#include "image/store/image_source.h"
#include "syntax/yaml/load.h"

struct Changes {
    Arena *arena;
    Str root, working_dir;
    Map changed;      /* as git names them: files, and submodules as a whole */
    Map above;        /* the folders that hold them */
    Map dependencies; /* a StrVec for each chart that has been read */
};

/* `paths` are relative to `dir`. */
static Changes *changes_new(Arena *a, Str root, Str dir, const StrVec *paths)
{
    Changes *changes = NEW(a, Changes);
    *changes = (Changes){.arena = a, .root = root, .working_dir = dir_current(a)};
    VEC_EACH (each, paths) {
        Str path = path_resolve(a, dir, *each);
        map_add(a, &changes->changed, path);
        do
            path = path_dir(path);
        while (map_add(a, &changes->above, path));
    }
    return changes;
}

Changes *changes_since(Arena *a, Str dir, Str ref, Report *report)
{
    GitChanges found;
    Str why;
    if (git_changes(a, dir, ref, &found, &why))
        return changes_new(a, found.root, found.root, &found.files);
    report_failure(report, str_concat(a, S("--changed-since "), ref), "%.*s", STR_ARG(why));
    return NULL;
}

Changes *changes_listed(Arena *a, Str root, const StrVec *paths)
{
    return changes_new(a, root, dir_current(a), paths);
}

static bool touch_absolute(const Changes *changes, Str path)
{
    if (map_has(&changes->above, path))
        return true;
    for (; path.len > 1; path = path_dir(path))
        if (map_has(&changes->changed, path))
            return true;
    return false;
}

bool changes_touch(const Changes *changes, Str path)
{
    Arena *a = changes->arena;
    Str real;
    return path.len > 0 && (touch_absolute(changes, path_resolve(a, changes->working_dir, path)) ||
                            (file_real_path(a, path, &real) && touch_absolute(changes, real)));
}

static bool touch_any(const Changes *changes, const StrVec *paths)
{
    VEC_EACH (path, paths)
        if (changes_touch(changes, *path))
            return true;
    return false;
}

/* What follows the `=` of KEY=VALUE. */
static Str value_of(Str pair)
{
    Str key, value;
    str_cut(pair, '=', &key, &value);
    return value;
}

bool changes_touch_options(const Changes *changes, const Options *options)
{
    VEC_EACH (pair, &options->values.set_file)
        if (changes_touch(changes, value_of(*pair)))
            return true;
    VEC_EACH (pair, &options->images.sources)
        if (changes_touch(changes, image_source_parse(changes->arena, value_of(*pair)).location))
            return true;
    return touch_any(changes, &options->values.files) || touch_any(changes, &options->facts) ||
           touch_any(changes, &options->crds) || touch_any(changes, &options->rule_dirs);
}

/* Only what lies in the repository can have changed, and nothing else is read. */
static void add_dependency(const Changes *changes, Str path, StrVec *out)
{
    Str real;
    if (!file_real_path(changes->arena, path, &real))
        real = path;
    if (path_within(real, changes->root))
        VEC_PUSH(changes->arena, out, real);
}

static void add_declared(const Changes *changes, Str chart, Str name, StrVec *out)
{
    Arena *a = changes->arena;
    Str path = path_join(a, chart, name), why;
    YamlError error;
    const Source *source = file_is_inside(a, path, changes->root) ? file_load(a, path, &why) : NULL;
    const Node *declared = node_get(source ? yaml_load(a, source, &error) : NULL, "dependencies");
    NODE_EACH_ITEM (dependency, declared) {
        Str repository = node_text_at(dependency, "repository");
        if (str_starts(repository, S("file://")))
            add_dependency(changes,
                           path_resolve(a, chart, str_strip_prefix(repository, S("file://"))), out);
    }
}

/* What a chart draws on: `file://` dependencies, subcharts (which may have their own), and
 * templates that are links to shared ones. */
static const StrVec *dependencies_of(Changes *changes, Str chart)
{
    Arena *a = changes->arena;
    StrVec *found = map_get(&changes->dependencies, chart);
    if (found)
        return found;
    found = NEW(a, StrVec);
    add_declared(changes, chart, S("Chart.yaml"), found);
    add_declared(changes, chart, S("requirements.yaml"), found);

    static const char *const folders[] = {".", "templates", "charts"};
    for (size_t i = 0; i < COUNT(folders); i++) {
        Str folder = path_join(a, chart, str_from(folders[i])), why;
        DirEntries entries = {0};
        if (!file_is_inside(a, folder, changes->root) || !dir_list(a, folder, &entries, &why))
            continue;
        VEC_EACH (entry, &entries)
            if (entry->kind == FILE_LINK ||
                (entry->kind == FILE_DIRECTORY && str_is(path_base(folder), "charts")))
                add_dependency(changes, path_join(a, folder, entry->name), found);
    }
    map_put(a, &changes->dependencies, chart, found);
    return found;
}

static bool touch_chart(Changes *changes, Str chart)
{
    Map reached = {0};
    Str real;
    if (!file_real_path(changes->arena, chart, &real))
        return true;
    /* The map keeps its order, so it is the queue too. */
    map_add(changes->arena, &reached, real);
    for (size_t i = 0; i < reached.len; i++) {
        Str next = reached.items[i].key;
        if (touch_absolute(changes, next))
            return true;
        const StrVec *dependencies = dependencies_of(changes, next);
        VEC_EACH (dependency, dependencies)
            map_add(changes->arena, &reached, *dependency);
    }
    return false;
}

bool changes_touch_input(Changes *changes, const Input *input)
{
    if (input->kind == INPUT_CHART)
        return changes_touch(changes, input->path) || touch_chart(changes, input->path);
    return input->files.len > 0 ? touch_any(changes, &input->files)
                                : changes_touch(changes, input->path);
}

static size_t drop_entries_about(const Map *files, Unchecked *entries, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!map_has(files, entries[i].what))
            entries[kept++] = entries[i];
    return kept;
}

void changes_filter_report(const Changes *changes, const Inputs *inputs, Report *report)
{
    Map unchanged = {0};
    VEC_EACH (input, inputs)
        VEC_EACH (file, &input->files)
            if (input->kind == INPUT_MANIFESTS && !changes_touch(changes, *file))
                map_add(changes->arena, &unchanged, *file);

    size_t kept = 0;
    VEC_EACH (f, &report->findings) {
        bool old = map_has(&unchanged, (*f)->at.file);
        VEC_EACH (place, &(*f)->related)
            old = old && map_has(&unchanged, place->file);
        if (!old)
            report->findings.items[kept++] = *f;
    }
    report->findings.len = kept;
    report->unchecked.len =
        drop_entries_about(&unchanged, report->unchecked.items, report->unchecked.len);
    report->failures.len =
        drop_entries_about(&unchanged, report->failures.items, report->failures.len);
}
