/* Each entry has two paths: as the user reaches it, for reports, and the real one, for rules. */
#include "input/discover/walk.h"

#include "base/core/effort.h"
#include "base/os/path.h"
#include "input/discover/gitignore.h"

bool walk_skips(const StrVec *skip, Str absolute_path)
{
    effort_earn(PATH_GLOB_ALLOWANCE);
    for (Str path = absolute_path; skip && skip->len && path.len > 1; path = path_dir(path))
        VEC_EACH (glob, skip)
            if (path_glob(*glob, path))
                return true;
    return false;
}

Str walk_repository(Arena *a, Str dir)
{
    for (; file_link_info(path_join(a, dir, S(".git"))).kind == FILE_MISSING; dir = path_dir(dir))
        if (dir.len <= 1)
            return (Str){0};
    return dir;
}

static void enter(Arena *a, const FolderWalk *walk, Str dir, Str real_dir, const Gitignore *ignored,
                  int depth)
{
    DirEntries entries;
    Str why;
    if (depth > WALK_DEPTH_LIMIT) {
        report_failure(walk->report, dir, "folders nest deeper than the limit of %d",
                       WALK_DEPTH_LIMIT);
        return;
    }
    if (!dir_list(a, dir, &entries, &why)) {
        report_failure(walk->report, dir, "%.*s", STR_ARG(why));
        return;
    }
    ignored = gitignore_enter(a, ignored, real_dir);
    VEC_EACH (entry, &entries) {
        Str path = path_join(a, dir, entry->name), real = path_join(a, real_dir, entry->name);
        bool is_dir = entry->kind == FILE_DIRECTORY;
        if (str_is(entry->name, ".git") || gitignore_matches(ignored, real, is_dir) ||
            walk_skips(walk->skip, real))
            continue;
        if (walk->visit(walk->data, path, entry->kind) && is_dir)
            enter(a, walk, path, real, ignored, depth + 1);
    }
}

void walk_folder(Arena *a, const FolderWalk *walk)
{
    Str real = walk->root;
    file_real_path(a, walk->root, &real);
    enter(a, walk, walk->root, real, gitignore_above(a, walk_repository(a, real), real), 0);
}
