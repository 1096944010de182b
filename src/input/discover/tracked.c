/* A .gitignore speaks only of untracked files, so git's index has the last word. */
#include "input/discover/tracked.h"

#include "base/os/file.h"
#include "base/os/git.h"
#include "base/os/path.h"

/* In a submodule or a second work tree, .git is a file that points elsewhere. */
static bool may_have_index(Arena *a, Str repository)
{
    return file_info(path_join(a, repository, S(".git"))).kind == FILE_REGULAR ||
           file_info(path_join(a, repository, S(".git/index"))).kind == FILE_REGULAR;
}

static void ask_git(Tracked *t)
{
    Arena *a = t->arena;
    Str names, why;
    if (!t->repository.len || !may_have_index(a, t->repository))
        return;
    if (!GIT(a, t->repository, &names, &why, "ls-files", "-z", "--cached", "--ignored",
             "--exclude-per-directory=.gitignore")) {
        Str first_line = str_slice(why, 0, str_find_char(why, '\n'));
        report_unchecked(t->report, S("tracked files that a .gitignore matches"),
                         "git did not list them: %.*s", STR_ARG(first_line));
        return;
    }
    for (Str name; str_next(&names, '\0', &name);) {
        Str path = path_join(a, t->repository, name);
        while (map_add(a, &t->paths, path))
            path = path_dir(path);
    }
}

bool tracked_though_ignored(Tracked *tracked, Str real_path)
{
    if (!tracked->asked)
        ask_git(tracked);
    tracked->asked = true;
    return map_has(&tracked->paths, real_path);
}
