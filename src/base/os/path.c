/* Paths as text. */
#include "base/os/path.h"

#include "base/core/buf.h"

bool path_is_absolute(Str path)
{
    return str_starts(path, S("/"));
}

Str path_clean(Arena *a, Str path)
{
    Buf out = {.arena = a};
    buf_reserve(&out, path.len + 2);
    bool absolute = path_is_absolute(path);
    if (absolute)
        buf_add_char(&out, '/');
    size_t fixed = out.len; /* the root, or leading ".." names: nothing removes these */
    for (Str name; str_next(&path, '/', &name);) {
        bool up = str_is(name, "..");
        if (up && out.len > fixed) {
            size_t slash = str_find_last_char(buf_str(&out), '/');
            out.len = slash == STR_NONE ? fixed : MAX(slash, fixed);
        } else if (name.len && !str_is(name, ".") && !(up && absolute)) {
            if (out.len > absolute)
                buf_add_char(&out, '/');
            buf_add(&out, name);
            fixed = up ? out.len : fixed;
        }
    }
    if (out.len == 0)
        buf_add_char(&out, '.');
    buf_cstr(&out);
    return buf_str(&out);
}

Str path_join(Arena *a, Str dir, Str name)
{
    return path_clean(a, dir.len ? str_join(a, (Str[]){dir, name}, 2, S("/")) : name);
}

Str path_resolve(Arena *a, Str dir, Str path)
{
    return path_is_absolute(path) ? path_clean(a, path) : path_join(a, dir, path);
}

Str path_relative(Arena *a, Str dir, Str path)
{
    Buf out = {.arena = a};
    for (; !path_within(path, dir) && dir.len > 1; dir = path_dir(dir))
        buf_add(&out, S("../"));
    buf_add(&out, str_strip_prefix(str_drop(path, dir.len), S("/")));
    return path_clean(a, buf_str(&out));
}

Str path_dir(Str path)
{
    size_t slash = str_find_last_char(path, '/');
    return slash == STR_NONE ? S(".") : str_slice(path, 0, MAX(slash, 1));
}

Str path_base(Str path)
{
    size_t slash = str_find_last_char(path, '/');
    return slash == STR_NONE || path.len == 1 ? path : str_drop(path, slash + 1);
}

Str path_extension(Str path)
{
    Str base = path_base(path);
    return str_drop(base, str_find_last_char(base, '.'));
}

bool path_within(Str path, Str dir)
{
    if (str_is(dir, "."))
        return !path_is_absolute(path) && !path_within(path, S(".."));
    return dir.len && str_starts(path, dir) &&
           (path.len == dir.len || path.ptr[dir.len] == '/' || str_is(dir, "/"));
}

bool path_has_extension(Str path, const char *extension)
{
    Str wanted = str_from(extension);
    return path.len >= wanted.len && str_eq_nocase(str_drop(path, path.len - wanted.len), wanted);
}

bool path_enters_git(Str path)
{
    for (Str name; str_next(&path, '/', &name);)
        if (str_is(name, ".git"))
            return true;
    return false;
}
