/* The joined release takes the place of its first part, and keeps the order of the command line. */
#include "base/core/map.h"
#include "input/resolve/named.h"

static bool joins(const Options *options, const Input *input)
{
    return input->kind == INPUT_MANIFESTS && (input->named || options->mode == MODE_CHECK);
}

Inputs named_join_manifests(Arena *a, const Options *options, const Inputs *inputs)
{
    Inputs out = {0};
    Map seen = {0};
    size_t at = SIZE_MAX;
    VEC_EACH (input, inputs) {
        if (!joins(options, input)) {
            VEC_PUSH(a, &out, *input);
            continue;
        }
        if (at == SIZE_MAX) {
            at = out.len;
            VEC_PUSH(a, &out, (Input){INPUT_MANIFESTS, input->path, .named = true});
        }
        Input *joined = &out.items[at];
        joined->tree = str_or(joined->tree, input->tree);
        joined->named &= input->named;
        VEC_APPEND(a, &joined->named_paths, &input->named_paths);
        VEC_EACH (file, &input->files)
            if (map_add(a, &seen, *file))
                VEC_PUSH(a, &joined->files, *file);
    }
    return out;
}
