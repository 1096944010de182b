/* Runs the user's git, with the hooks that a repository's config could make it run turned off. */
#ifndef PREFLIGHT_BASE_OS_GIT_H
#define PREFLIGHT_BASE_OS_GIT_H

#include "base/core/str.h"

/* `words` ends with NULL. On false, `*why` is what git said. */
bool git_run(Arena *a, Str dir, const char *const *words, Str *out, Str *why);

#define GIT(a, dir, out, why, ...) \
    git_run((a), (dir), (const char *const[]){__VA_ARGS__, NULL}, (out), (why))

#endif
