/* Slash-separated paths, as text: nothing here touches the file system. */
#ifndef PREFLIGHT_BASE_OS_PATH_H
#define PREFLIGHT_BASE_OS_PATH_H

#include "base/core/str.h"

/* The shortest equivalent path, as Go's path.Clean gives it: "" becomes ".". */
Str path_clean(Arena *a, Str path);
/* Cleaned. An absolute `name` is still put below `dir`. */
Str path_join(Arena *a, Str dir, Str name);
/* `path` if it is absolute, else `path` below `dir`. Cleaned. */
Str path_resolve(Arena *a, Str dir, Str path);
/* The way from `dir` to `path`; both clean and absolute. */
Str path_relative(Arena *a, Str dir, Str path);

/* Views into a clean path. */
Str path_dir(Str path); /* "." when there is no slash */
Str path_base(Str path);
Str path_extension(Str path); /* with its dot, or empty */

bool path_is_absolute(Str path);
/* Whether `path` is `dir` or lies below it; both clean. */
bool path_within(Str path, Str dir);
/* In any letter case; `extension` has its dot. */
bool path_has_extension(Str path, const char *extension);
/* Whether one of its names is `.git`. That folder holds credentials, and is no part of a tree. */
bool path_enters_git(Str path);

#endif
