/* The working directory is walked only for a commit that has a plain YAML or JSON file. */
#include "cli/filter/hook.h"

#include "base/core/map.h"
#include "input/run.h"

static Input plain_files_here(Arena *a, const Options *options)
{
    Str here = S(".");
    Options walk = *options;
    walk.paths = (StrVec){&here, 1, 1};
    /* What the walk cannot read is no concern of this commit. */
    Inputs found = run_discover(a, &walk, &(Report){.arena = a});
    VEC_EACH (input, &found)
        if (input->kind == INPUT_MANIFESTS)
            return *input;
    return (Input){.kind = INPUT_MANIFESTS, .path = here, .tree = run_tree_for(a, here)};
}

Inputs hook_join_plain_files(Arena *a, const Options *options, const Inputs *named)
{
    Inputs inputs = {0};
    StrVec changed = {0};
    VEC_EACH (input, named) {
        if (input->kind != INPUT_MANIFESTS || str_is(input->path, "-"))
            VEC_PUSH(a, &inputs, *input);
        else
            VEC_APPEND(a, &changed, &input->files);
    }
    if (changed.len == 0)
        return inputs;

    Input all = plain_files_here(a, options);
    Map seen = {0};
    VEC_EACH (file, &all.files)
        map_add(a, &seen, *file);
    /* A commit may hold a file that git would ignore, and the walk with it. */
    VEC_EACH (file, &changed)
        if (map_add(a, &seen, *file))
            VEC_PUSH(a, &all.files, *file);
    VEC_PUSH(a, &inputs, all);
    return inputs;
}
