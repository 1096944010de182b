/* Slash-separated paths, as text. On Linux the `os` forms are the same as the plain ones. */
#include "base/os/path.h"
#include "template/sprig/family.h"

static size_t name_start(Str path)
{
    size_t slash = str_find_last_char(path, '/');

    return slash == STR_NONE ? 0 : slash + 1;
}

static Value base(Call *call)
{
    Str path = arg_str(call, 0);

    if (path.len == 0)
        return value_string(S("."));
    while (str_ends(path, S("/")))
        path.len--;
    return value_string(path.len ? str_drop(path, name_start(path)) : S("/"));
}

static Value dir(Call *call)
{
    Str path = arg_str(call, 0);

    return value_string(path_clean(call->arena, str_slice(path, 0, name_start(path))));
}

static Value clean(Call *call)
{
    return value_string(path_clean(call->arena, arg_scanned(call, 0)));
}

static Value extension(Call *call)
{
    Str name = str_drop(arg_str(call, 0), name_start(arg_str(call, 0)));

    return value_string(str_drop(name, str_find_last_char(name, '.')));
}

static Value is_absolute(Call *call)
{
    return value_bool(path_is_absolute(arg_str(call, 0)));
}

static const Function functions[] = {
    FUNCTION_THAT(TRAIT_EDITS, "base", base, &go_string),
    FUNCTION_THAT(TRAIT_EDITS, "clean", clean, &go_string),
    FUNCTION_THAT(TRAIT_EDITS, "dir", dir, &go_string),
    FUNCTION("ext", extension, &go_string),
    FUNCTION("isAbs", is_absolute, &go_string),
    FUNCTION("osBase", base, &go_string),
    FUNCTION("osClean", clean, &go_string),
    FUNCTION("osDir", dir, &go_string),
    FUNCTION("osExt", extension, &go_string),
    FUNCTION("osIsAbs", is_absolute, &go_string),
};

const FunctionTable funcs_paths = FUNCTION_TABLE(functions);
