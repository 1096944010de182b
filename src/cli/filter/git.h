/* Asks git what has changed. */
#ifndef PREFLIGHT_CLI_FILTER_GIT_H
#define PREFLIGHT_CLI_FILTER_GIT_H

#include "base/core/str.h"

typedef struct {
    Str root;     /* of the work tree */
    StrVec files; /* from the root; edited, added, deleted and untracked ones */
} GitChanges;

/* What differs between the work tree around `dir` and the point where HEAD left `ref`. */
bool git_changes(Arena *a, Str dir, Str ref, GitChanges *out, Str *why);

#endif
