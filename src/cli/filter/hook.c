/* The releases are those of a full run, so a file's findings do not depend on what else is in the
 * commit. */
#include "cli/filter/hook.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "input/run.h"

static Inputs discover_here(Changes *changes, const Options *options, Report *report)
{
    Arena *a = changes->arena;
    Str here = S(".");
    Options whole = *options;
    whole.paths = (StrVec){&here, 1, 1};
    Report walk = {.arena = a};
    Inputs found = changes_discover(changes, &whole, &walk);
    VEC_EACH (failure, &walk.failures)
        if (changes_touch(changes, failure->what))
            VEC_PUSH(a, &report->failures, *failure);
    VEC_EACH (entry, &walk.unchecked)
        if (changes_touch(changes, entry->what))
            VEC_PUSH(a, &report->unchecked, *entry);
    return found;
}

static Str real_path(Arena *a, Str path)
{
    file_real_path(a, path, &path);
    return path;
}

static bool is_stdin(const Input *input)
{
    return str_is(input->path, "-");
}

/* Inputs with one key are one input. All plain files are one release. */
static Str input_key(Arena *a, const Input *input)
{
    if (input->kind == INPUT_MANIFESTS && !is_stdin(input))
        return S("plain files");
    Str path = real_path(a, input->path);
    return str_format(a, "%d %.*s", input->kind, STR_ARG(path));
}

/* The input of `all` that `named` belongs to; added, with no files, if there is none. `numbers`
 * holds their positions, from 1. */
static Input *home_of(Arena *a, const Input *named, Inputs *all, Map *numbers)
{
    size_t *number = MAP_ENSURE(a, numbers, input_key(a, named), size_t);
    if (*number == 0) {
        Input home = *named;
        home.files = (StrVec){0};
        if (home.kind == INPUT_MANIFESTS && !is_stdin(named))
            home =
                (Input){.kind = INPUT_MANIFESTS, .path = S("."), .tree = run_tree_for(a, S("."))};
        VEC_PUSH(a, all, home);
        *number = all->len;
    }
    return &all->items[*number - 1];
}

/* The walk has been there, and does not take `templates/Chart.yaml` for a chart. */
static bool is_part_of_a_chart(Arena *a, const Input *named, const Map *numbers)
{
    Input outer = {INPUT_CHART, real_path(a, named->path)};
    while (named->kind == INPUT_CHART && outer.path.len > 1) {
        outer.path = path_dir(outer.path);
        if (map_has(numbers, input_key(a, &outer)))
            return true;
    }
    return false;
}

Inputs hook_discover(Changes *changes, const Options *options, Report *report)
{
    Arena *a = changes->arena;
    if (changes->files.len == 0)
        return (Inputs){0};
    Inputs all = discover_here(changes, options, report);
    Map numbers = {0}, files = {0};
    for (size_t i = 0; i < all.len; i++) {
        *MAP_ENSURE(a, &numbers, input_key(a, &all.items[i]), size_t) = i + 1;
        VEC_EACH (file, &all.items[i].files)
            map_add(a, &files, real_path(a, *file));
    }

    /* A commit may hold a file that the walk leaves out, such as one under node_modules. */
    Inputs named = run_discover(a, options, report);
    VEC_EACH (input, &named) {
        if (input->files.len == 0 && !is_part_of_a_chart(a, input, &numbers))
            home_of(a, input, &all, &numbers);
        VEC_EACH (file, &input->files)
            if (map_add(a, &files, real_path(a, *file))) {
                Input *home = home_of(a, input, &all, &numbers);
                VEC_PUSH(a, &home->files, *file);
            }
    }
    return all;
}
