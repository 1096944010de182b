/* Runs the user's git, with the hooks that a repository's config could make it run turned off. */
#include "cli/filter/git.h"

#include "base/os/process.h"

/* `words` ends with NULL. On false, `*why` is what git said. */
static bool git(Arena *a, Str dir, const char *const *words, Str *out, Str *why)
{
    Command command = {0};
    const Str start[] = {S("git"),
                         S("-c"),
                         S("core.fsmonitor=false"),
                         S("-c"),
                         S("safe.bareRepository=explicit"),
                         S("--no-optional-locks"),
                         S("-C"),
                         dir};
    for (size_t i = 0; i < COUNT(start); i++)
        VEC_PUSH(a, &command.argv, start[i]);
    for (; *words; words++)
        VEC_PUSH(a, &command.argv, str_from(*words));

    CommandResult result;
    if (!process_run(a, &command, &result, why)) {
        *why = str_concat(a, S("cannot run git: "), *why);
        return false;
    }
    *out = result.output;
    *why = str_strip_prefix(str_trim(result.errors), S("fatal: "));
    return result.status == 0;
}

#define GIT(a, dir, out, why, ...) \
    git((a), (dir), (const char *const[]){__VA_ARGS__, NULL}, (out), (why))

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

    *out = (GitChanges){.root = root};
    Str names = str_concat(a, tracked, untracked);
    for (Str name; str_next(&names, '\0', &name);)
        VEC_PUSH(a, &out->files, name);
    return true;
}
