/* The files that differ from a ref, by `git diff` and `git ls-files`. */
#include "cli/filter/git.h"

#include "base/os/git.h"
#include "base/os/path.h"

static bool find_base(Arena *a, Str root, Str ref, Str *base, Str *why)
{
    const char *wanted = str_format(a, "%.*s^{commit}", STR_ARG(ref)).ptr;
    Str commit;
    if (!GIT(a, root, &commit, why, "rev-parse", "--verify", "--quiet", "--end-of-options",
             wanted)) {
        *why = S("git does not know this ref; in a shallow clone, fetch it first");
        return false;
    }
    commit = str_trim(commit);
    /* A shallow clone may have no common history. The ref itself then gives too much, not too
     * little. */
    *base = GIT(a, root, base, why, "merge-base", str_cstr(a, commit), "HEAD") ? str_trim(*base)
                                                                               : commit;
    return true;
}

static StrVec split_names(Arena *a, Str text)
{
    StrVec names = {0};
    for (Str name; str_next(&text, '\0', &name);)
        VEC_PUSH(a, &names, name);
    return names;
}

bool git_changes(Arena *a, Str dir, Str ref, GitChanges *out, Str *why)
{
    Str top, base, tracked, untracked;
    if (!GIT(a, dir, &top, why, "rev-parse", "--show-toplevel"))
        return false;
    Str root = str_strip_suffix(top, S("\n"));
    if (!find_base(a, root, ref, &base, why) ||
        !GIT(a, root, &tracked, why, "diff", "--name-only", "--no-renames", "--no-ext-diff", "-z",
             str_cstr(a, base), "--") ||
        !GIT(a, root, &untracked, why, "ls-files", "--others", "--exclude-standard", "-z"))
        return false;

    *out = (GitChanges){root, base, split_names(a, str_concat(a, tracked, untracked))};
    return true;
}

GitChanges git_staged_deletions(Arena *a, Str root)
{
    Str deleted, why;
    if (root.len == 0 || !GIT(a, root, &deleted, &why, "diff", "--cached", "--diff-filter=D",
                              "--name-only", "--no-renames", "--no-ext-diff", "-z", "--"))
        return (GitChanges){0};
    return (GitChanges){root, S("HEAD"), split_names(a, deleted)};
}

bool git_file_at(Arena *a, Str root, Str commit, Str file, Str *bytes)
{
    Str path = path_relative(a, root, file), why;
    return GIT(a, root, bytes, &why, "cat-file", "blob",
               str_format(a, "%.*s:%.*s", STR_ARG(commit), STR_ARG(path)).ptr);
}
