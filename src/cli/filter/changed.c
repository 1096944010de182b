/* The sets are filled once, and then read from any thread. */
#include "cli/filter/changed.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "cli/filter/changed_charts.h"
#include "cli/filter/changed_losses.h"
#include "cli/filter/git.h"
#include "cluster/packs/pattern.h"
#include "image/store/image_source.h"
#include "image/store/image_store.h"
#include "input/discover/classify.h"
#include "input/run.h"

enum { LINKS_FOLLOWED = 40 };

/* The same place with no link among its folders, even if some of them are missing. */
static Str in_real_folder(Arena *a, Str absolute)
{
    Str real;
    for (Str dir = path_dir(absolute); dir.len > 1; dir = path_dir(dir))
        if (file_real_path(a, dir, &real))
            return path_join(a, real, str_drop(absolute, dir.len));
    return absolute;
}

static void add_file(Changes *changes, Str absolute)
{
    Arena *a = changes->arena;
    map_add(a, &changes->files, absolute);
    map_add(a, &changes->relisted, path_dir(absolute));
    Str folder = path_dir(absolute);
    while (map_add(a, &changes->above, folder))
        folder = path_dir(folder);
}

static bool holds_only_changes(const Changes *changes, Str folder)
{
    DirEntries entries = {0};
    Str why;
    if (!dir_list(changes->arena, folder, &entries, &why))
        return file_info(folder).kind != FILE_DIRECTORY;
    VEC_EACH (entry, &entries) {
        Str path = path_join(changes->arena, folder, entry->name);
        if (!map_has(&changes->files, path) && !map_has(&changes->renewed, path))
            return false;
    }
    return true;
}

static int deepest_first(const void *left, const void *right)
{
    return str_cmp(*(const Str *)right, *(const Str *)left);
}

/* Git names files only, but deleting `conf/a` may be what breaks `COPY conf /etc/`. */
static void find_renewed_folders(Changes *changes)
{
    Arena *a = changes->arena;
    StrVec folders = {0};
    MAP_EACH (entry, &changes->above)
        if (!path_within(changes->working_dir, entry->key))
            VEC_PUSH(a, &folders, entry->key);
    sort_items(folders.items, folders.len, sizeof(Str), deepest_first);
    VEC_EACH (folder, &folders)
        if (holds_only_changes(changes, *folder)) {
            map_add(a, &changes->renewed, *folder);
            map_add(a, &changes->relisted, path_dir(*folder));
        }
}

static void find_effects(Changes *changes)
{
    find_renewed_folders(changes);
    changed_charts_find(changes);
    /* A base that no overlay uses any more is judged by itself, as if it were new. */
    StrVec released = changed_losses_find(changes);
    VEC_EACH (path, &released)
        add_file(changes, in_real_folder(changes->arena, *path));
}

static Changes *changes_from_git(Arena *a, const GitChanges *found)
{
    Changes *changes = NEW(a, Changes);
    *changes = (Changes){
        .arena = a, .working_dir = dir_current(a), .root = found->root, .base = found->base};
    VEC_EACH (file, &found->files)
        add_file(changes, path_join(a, found->root, *file));
    return changes;
}

Changes *changes_since(Arena *a, Str dir, Str ref, Report *report)
{
    GitChanges found;
    Str why;
    if (!git_changes(a, dir, ref, &found, &why)) {
        report_failure(report, str_concat(a, S("--changed-since "), ref), "%.*s", STR_ARG(why));
        return NULL;
    }
    Changes *changes = changes_from_git(a, &found);
    find_effects(changes);
    return changes;
}

Changes *changes_listed(Arena *a, Str repository, const StrVec *paths)
{
    GitChanges deleted = git_staged_deletions(a, repository);
    Changes *changes = changes_from_git(a, &deleted);
    VEC_EACH (path, paths)
        add_file(changes, in_real_folder(a, path_resolve(a, changes->working_dir, *path)));
    find_effects(changes);
    return changes;
}

EarlierText changes_earlier_text(const Changes *changes, Str file, Str *text)
{
    Arena *a = changes->arena;
    Str now, why;
    if (changes->base.len == 0 || file_link_info(file).kind == FILE_LINK)
        return EARLIER_UNKNOWN;
    if (!git_file_at(a, changes->root, changes->base, file, text))
        return EARLIER_ABSENT;
    /* A hook may be given files whose change is committed already. Git may store other line ends.
     */
    bool is_as_now =
        file_read(a, file, FILE_SIZE_LIMIT, &now, &why) &&
        str_eq(str_replace(a, now, S("\r"), S("")), str_replace(a, *text, S("\r"), S("")));
    return is_as_now ? EARLIER_UNKNOWN : EARLIER_KNOWN;
}

/* `folders` count only when they are the path itself. */
static bool is_changed(const Changes *changes, const Map *folders, Str path)
{
    if (map_has(folders, path))
        return true;
    for (; path.len > 1; path = path_dir(path))
        if (map_has(&changes->files, path))
            return true;
    return false;
}

/* One link at a time, since the change may be to any of them, or have deleted the target. */
static bool leads_to_change(const Changes *changes, const Map *folders, Str given)
{
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    Str path = path_resolve(a, changes->working_dir, given), target;
    bool found = false;
    for (int links = 0; links < LINKS_FOLLOWED && !found; links++) {
        Str real = in_real_folder(a, path);
        found = is_changed(changes, folders, path) || is_changed(changes, folders, real);
        if (!file_link_target(a, real, &target))
            break;
        path = path_resolve(a, path_dir(real), target);
    }
    scratch_close(&scratch);
    return found;
}

static bool has_lost_image(const Changes *changes, Str pattern)
{
    MAP_EACH (image, &changes->lost_images)
        if (pattern_match(pattern, image->key))
            return true;
    return false;
}

bool changes_affect(const Changes *changes, Access access, Str path)
{
    if (access == ACCESS_CLUE)
        return map_has(&changes->lost_clues, path);
    if (access == ACCESS_IMAGE)
        return has_lost_image(changes, path);
    if (access == ACCESS_CHART)
        return changes->may_rename_any_chart || map_has(&changes->chart_names, path);
    return leads_to_change(changes, access == ACCESS_LIST ? &changes->relisted : &changes->renewed,
                           path);
}

bool changes_touch(const Changes *changes, Str path)
{
    return path.len > 0 && leads_to_change(changes, &changes->above, path);
}

bool changes_touch_images(const Changes *changes, const ImageOptions *images)
{
    VEC_EACH (pair, &images->sources) {
        Str reference, text;
        str_cut(*pair, '=', &reference, &text);
        ImageSource source = image_source_parse(changes->arena, text);
        if (changes_touch(changes, source.location))
            return true;
        if (source.kind != SOURCE_DOCKERFILE)
            continue;
        Str context = path_dir(source.location);
        VEC_EACH (given, &images->build_contexts) {
            Str name, folder = image_options_context(*given, &name);
            if (!name.len)
                context = folder;
            else if (changes_touch(changes, folder))
                return true;
        }
        if (changes_touch(changes, context))
            return true;
    }
    return false;
}

typedef struct {
    Changes *changes;
    Map deleted_names; /* to pass over most paths quickly */
} Discovery;

static bool note_missing_marker(const void *data, Access access, Str path)
{
    const Discovery *discovery = data;
    Changes *changes = discovery->changes;
    if (access != ACCESS_LOOK || !map_has(&discovery->deleted_names, path_base(path)))
        return false;
    Arena *a = changes->arena;
    Str file = in_real_folder(a, path_resolve(a, changes->working_dir, path));
    if (map_has(&changes->files, file) && file_link_info(file).kind == FILE_MISSING)
        add_file(changes, path_dir(file));
    return false;
}

Inputs changes_discover(Changes *changes, const Options *options, Report *report)
{
    Discovery discovery = {changes};
    MAP_EACH (file, &changes->files)
        if (file_link_info(file->key).kind == FILE_MISSING)
            map_add(changes->arena, &discovery.deleted_names, path_base(file->key));
    Watch watch = {.matters = note_missing_marker, .data = &discovery};
    Watch *outer = watch_swap(&watch);
    Inputs inputs = run_discover(changes->arena, options, report);
    watch_swap(outer);
    return inputs;
}

static bool matters(const void *changes, Access access, Str path)
{
    return changes_affect(changes, access, path);
}

Watch *changes_watch(const Changes *changes)
{
    Watch *watch = NEW(changes->arena, Watch);
    *watch = (Watch){.matters = matters, .data = changes};
    return watch;
}

bool changes_is_plain_file(const Changes *changes, Str file, Str folder)
{
    Arena *a = changes->arena;
    if (!path_within(file, folder) || !classify_is_data_file(file))
        return false;
    /* It decides whether the files beside it are a chart's. */
    if (str_is(path_base(file), "Chart.yaml"))
        return true;
    for (Str dir = path_dir(file); dir.len > folder.len; dir = path_dir(dir))
        if (file_link_info(path_join(a, dir, S("Chart.yaml"))).kind != FILE_MISSING)
            return false;
    return true;
}

/* A file that was deleted is no longer among the input's, so no check looks for it. */
static bool may_have_lost_files(const Changes *changes, const Input *input)
{
    Str folder;
    if (!file_real_path(changes->arena, input->path, &folder))
        return true;
    MAP_EACH (file, &changes->files)
        if (changes_is_plain_file(changes, file->key, folder))
            return true;
    return false;
}

/* A chart's check stops once the chart is loaded, if that met no change. Folders that .helmignore
 * hides, such as ci/, are read later, and a link in one may lead out of the chart. */
static bool touch_linked_files(const Changes *changes, Str folder, int depth)
{
    DirEntries entries = {0};
    Str why;
    dir_list(changes->arena, folder, &entries, &why);
    VEC_EACH (entry, &entries) {
        Str path = path_join(changes->arena, folder, entry->name);
        if (entry->kind == FILE_LINK && changes_touch(changes, path))
            return true;
        if (entry->kind == FILE_DIRECTORY && depth > 0 &&
            touch_linked_files(changes, path, depth - 1))
            return true;
    }
    return false;
}

static bool touch_from_the_start(const Changes *changes, const Input *input)
{
    switch (input->kind) {
    case INPUT_MANIFESTS:
        return may_have_lost_files(changes, input);
    case INPUT_OPERATOR:
        return changes_affect(changes, ACCESS_LIST, input->path);
    case INPUT_CHART:
        return changes_touch(changes, input->path) || touch_linked_files(changes, input->path, 1);
    default:
        return changes_touch(changes, input->path);
    }
}

Watch *changes_watch_input(const Changes *changes, const Input *input)
{
    Watch *watch = changes_watch(changes);
    watch->touched = touch_from_the_start(changes, input);
    return watch;
}
