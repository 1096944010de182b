/* The flags decide, then the XDG convention. */
#include "invocation/cache_folder.h"

#include "base/os/path.h"
#include "base/os/process.h"

Str cache_folder(Arena *a, const Options *options)
{
    Str base = process_env("XDG_CACHE_HOME"), home = process_env("HOME");
    if (options->images.no_cache)
        return (Str){0};
    if (options->images.cache_dir.len)
        return options->images.cache_dir;
    if (base.len)
        return path_join(a, base, S("preflight"));
    return home.len ? path_join(a, home, S(".cache/preflight")) : (Str){0};
}
