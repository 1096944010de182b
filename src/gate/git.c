/* Runs the user's git, with the hooks that a repository's config could make it run turned off. */
#include "gate/git.h"

#include "os/process.h"

/* `words` ends with NULL. On false, `*out` is what git said. */
static bool git(Arena *a, Str dir, const char *const *words, Str *out)
{
    Command command = {0};
    const Str start[] = {S("git"), S("-c"), S("core.fsmonitor=false"), S("--no-optional-locks"),
                         S("-C"),  dir};
    for (size_t i = 0; i < COUNT(start); i++)
        VEC_PUSH(a, &command.argv, start[i]);
    for (; *words; words++)
        VEC_PUSH(a, &command.argv, str_from(*words));

    CommandResult result;
    if (!process_run(a, &command, &result, out)) {
        *out = str_concat(a, S("cannot run git: "), *out);
        return false;
    }
    *out = result.status == 0 ? result.output
                              : str_strip_prefix(str_trim(result.errors), S("fatal: "));
    return result.status == 0;
}

#define GIT(a, dir, out, ...) git((a), (dir), (const char *const[]){__VA_ARGS__, NULL}, (out))

static bool find_base(Arena *a, Str root, Str ref, Str *base, Str *why)
{
    const char *wanted = str_format(a, "%.*s^{commit}", STR_ARG(ref)).ptr;
    Str commit;
    if (!GIT(a, root, &commit, "rev-parse", "--verify", "--quiet", "--end-of-options", wanted)) {
        *why = S("git does not know this ref; in a shallow clone, fetch it first");
        return false;
    }
    commit = str_trim(commit);
    /* A shallow clone may have no common history. The ref itself then gives too much, not too
     * little. */
    *base =
        GIT(a, root, base, "merge-base", str_cstr(a, commit), "HEAD") ? str_trim(*base) : commit;
    return true;
}

bool git_changes(Arena *a, Str dir, Str ref, GitChanges *out, Str *why)
{
    Str base, names;
    *out = (GitChanges){0};
    if (!GIT(a, dir, why, "rev-parse", "--show-toplevel"))
        return false;
    out->root = str_strip_suffix(*why, S("\n"));
    if (!find_base(a, out->root, ref, &base, why))
        return false;

    if (!GIT(a, out->root, why, "diff", "--name-only", "--no-renames", "--no-ext-diff", "-z",
             str_cstr(a, base), "--"))
        return false;
    names = *why;
    if (!GIT(a, out->root, why, "ls-files", "--others", "--exclude-standard", "-z"))
        return false;
    names = str_concat(a, names, *why);
    for (Str name; str_next(&names, '\0', &name);)
        VEC_PUSH(a, &out->files, name);
    return true;
}
