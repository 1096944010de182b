/* Asks git what has changed. */
#ifndef PREFLIGHT_CLI_FILTER_GIT_H
#define PREFLIGHT_CLI_FILTER_GIT_H

#include "base/core/str.h"

typedef struct {
    Str root;     /* of the work tree */
    Str base;     /* the commit that it is compared with */
    StrVec files; /* from the root; edited, added, deleted and untracked ones */
} GitChanges;

/* What differs between the work tree around `dir` and the point where HEAD left `ref`. */
bool git_changes(Arena *a, Str dir, Str ref, GitChanges *out, Str *why);
/* The files that the next commit deletes. All is empty if `root` is no repository, or git fails. */
GitChanges git_staged_deletions(Arena *a, Str root);

/* The bytes that a commit has for an absolute path; false if it has none. */
bool git_file_at(Arena *a, Str root, Str commit, Str file, Str *bytes);

#endif
