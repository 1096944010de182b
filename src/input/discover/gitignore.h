/* Git's ignore rules. */
#ifndef PREFLIGHT_INPUT_DISCOVER_GITIGNORE_H
#define PREFLIGHT_INPUT_DISCOVER_GITIGNORE_H

#include "base/core/str.h"

/* The rules in force in one folder; NULL is no rules. */
typedef struct Gitignore Gitignore;

/* `outer` and the .gitignore in `dir`, an absolute path, if there is one. */
const Gitignore *gitignore_enter(Arena *a, const Gitignore *outer, Str dir);
/* The rules of the folders from `root` down to, but without, `dir`. */
const Gitignore *gitignore_above(Arena *a, Str root, Str dir);
bool gitignore_matches(const Gitignore *rules, Str absolute_path, bool is_dir);

#endif
