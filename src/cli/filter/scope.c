/* Paths are compared as reached from the working directory, as findings spell them. */
#include "cli/filter/scope.h"

#include "base/os/path.h"

Scopes scopes_new(Arena *a, const Inputs *inputs)
{
    Scopes scopes = {.arena = a};
    VEC_EACH (input, inputs) {
        map_add(a, input->kind == INPUT_CHART ? &scopes.charts : &scopes.files,
                path_clean(a, input->path));
        VEC_EACH (file, &input->files)
            map_add(a, &scopes.files, path_clean(a, *file));
    }
    return scopes;
}

Str scopes_chart_of(const Scopes *scopes, Str file)
{
    Str chart = {0};
    for (Str path = path_clean(scopes->arena, file);; path = path_dir(path)) {
        if (map_has(&scopes->charts, path))
            chart = path;
        if (STR_IN(path, ".", "/") || str_is(path_base(path), ".."))
            return chart;
    }
}

Str scopes_scope_of(const Scopes *scopes, Str file)
{
    Str chart = scopes_chart_of(scopes, file);
    return str_or(chart, file);
}

bool scopes_cover(const Scopes *scopes, Str file)
{
    return map_has(&scopes->files, path_clean(scopes->arena, file)) ||
           scopes_chart_of(scopes, file).len > 0;
}
