/* Paths as text. */
#include "base/os/path.h"

#include "base/core/buf.h"
#include "base/core/effort.h"

#define MATCHING "matching patterns against names"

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

/* Matches `c` against the `[...]` that starts `pattern`; its length, or 0 for no match. */
static size_t match_class(Str pattern, char c)
{
    bool negated = pattern.len > 1 && (pattern.ptr[1] == '!' || pattern.ptr[1] == '^');
    size_t first = negated ? 2 : 1;
    bool found = false;
    for (size_t at = first; at < pattern.len; at++) {
        effort_spend(1, MATCHING);
        if (pattern.ptr[at] == ']' && at > first)
            return found != negated ? at + 1 : 0;
        char low = pattern.ptr[at], high = low;
        if (at + 2 < pattern.len && pattern.ptr[at + 1] == '-' && pattern.ptr[at + 2] != ']')
            high = pattern.ptr[at += 2];
        found |= c >= low && c <= high;
    }
    return 0;
}

/* How much of `pattern` matches the one character `c`; 0 for no match. */
static size_t match_character(Str pattern, char c)
{
    if (pattern.len == 0)
        return 0;
    if (pattern.ptr[0] == '[')
        return match_class(pattern, c);
    if (pattern.ptr[0] == '\\' && pattern.len > 1)
        return pattern.ptr[1] == c ? 2 : 0;
    return pattern.ptr[0] == '?' || pattern.ptr[0] == c;
}

/* Only the latest star is ever retried, so no pattern takes exponential time. */
static bool match_name(Str pattern, Str name)
{
    size_t at = 0, star = STR_NONE, star_at = 0, p = 0;
    while (at < name.len) {
        size_t used;
        effort_spend(1, MATCHING);
        if (p < pattern.len && pattern.ptr[p] == '*') {
            star = ++p;
            star_at = at;
        } else if ((used = match_character(str_drop(pattern, p), name.ptr[at]))) {
            p += used;
            at++;
        } else if (star != STR_NONE) {
            p = star;
            at = ++star_at;
        } else {
            return false;
        }
    }
    while (p < pattern.len && pattern.ptr[p] == '*')
        p++;
    return p == pattern.len;
}

/* Most patterns miss on their last letter. */
static bool ends_differently(Str pattern, Str path)
{
    if (pattern.len == 0 || path.len == 0)
        return false;
    char wanted = pattern.ptr[pattern.len - 1], last = path.ptr[path.len - 1];
    return char_is_alnum(wanted) && wanted != last && last != '/';
}

/* The same method one level up: names for characters, `**` for the star. */
bool path_glob(Str pattern, Str path)
{
    Str star_pattern = {0}, star_path = {0}, wanted, name, pattern_rest, path_rest;
    bool starred = false;
    effort_spend(1, MATCHING);
    if (ends_differently(pattern, path))
        return false;
    while (path.len) {
        str_cut(pattern, '/', &wanted, &pattern_rest);
        str_cut(path, '/', &name, &path_rest);
        effort_spend(4 + wanted.len / 8, MATCHING);
        if (str_is(wanted, "**")) {
            starred = true;
            pattern = star_pattern = pattern_rest;
            star_path = path;
        } else if (pattern.len && match_name(wanted, name)) {
            pattern = pattern_rest;
            path = path_rest;
        } else if (starred) {
            str_cut(star_path, '/', &name, &star_path);
            pattern = star_pattern;
            path = star_path;
        } else {
            return false;
        }
    }
    return pattern.len == 0;
}
