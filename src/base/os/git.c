/* The config of a stranger's repository can name a program to watch its files. */
#include "base/os/git.h"

#include "base/os/process.h"

bool git_run(Arena *a, Str dir, const char *const *words, Str *out, Str *why)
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
