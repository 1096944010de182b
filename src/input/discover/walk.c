/* Each entry has two paths: as the user reaches it, for reports, and the real one, for rules. */
#include "input/discover/walk.h"

#include "base/core/effort.h"
#include "base/os/path.h"
#include "input/discover/gitignore.h"
#include "input/discover/tracked.h"
#include "syntax/glob/glob.h"

bool walk_skips(const StrVec *skip, Str absolute_path)
{
    effort_earn(GLOB_ALLOWANCE);
    for (Str path = absolute_path; skip && skip->len && path.len > 1; path = path_dir(path))
        VEC_EACH (glob, skip)
            if (glob_match_path(*glob, path))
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

static bool has_file(Arena *a, Str dir, const char *name)
{
    return file_link_info(path_join(a, dir, str_from(name))).kind == FILE_REGULAR;
}

bool walk_is_vendored(Arena *a, Str dir)
{
    Str name = path_base(dir);
    return str_is(name, "node_modules") ||
           (str_is(name, "vendor") && has_file(a, dir, "modules.txt"));
}

/* Maven and Gradle keep a test's inputs in src/test/resources. */
static bool is_java_test_data(Arena *a, Str dir)
{
    if (!str_is(path_base(dir), "resources") || !file_real_path(a, dir, &dir) ||
        !str_ends(dir, S("/src/test/resources")))
        return false;
    Str module = str_strip_suffix(dir, S("/src/test/resources"));
    return has_file(a, module, "pom.xml") || has_file(a, module, "build.gradle") ||
           has_file(a, module, "build.gradle.kts");
}

static bool is_go_test_data(Arena *a, Str dir)
{
    if (!str_is(path_base(dir), "testdata") || !file_real_path(a, path_dir(dir), &dir))
        return false;
    Str repository = walk_repository(a, dir);
    for (; dir.len > 1 && dir.len >= repository.len; dir = path_dir(dir))
        if (has_file(a, dir, "go.mod"))
            return true;
    return false;
}

const char *walk_test_data_language(Arena *a, Str dir)
{
    if (is_go_test_data(a, dir))
        return "Go";
    return is_java_test_data(a, dir) ? "Java" : NULL;
}

/* Also `schema-tests`, but not `load-test`, which is as likely an environment. */
static bool is_named_for_tests(Str folder)
{
    return STR_IN(folder, "test", "tests", "testdata", "e2e", "fixtures") ||
           str_ends(folder, S("-tests")) || str_ends(folder, S("_tests"));
}

Str walk_tests_around(Str tree, Str file)
{
    Str outermost = {0};
    for (Str dir = path_dir(file); dir.len > MAX(tree.len, 1); dir = path_dir(dir))
        if (is_named_for_tests(path_base(dir)))
            outermost = dir;
    return outermost;
}

typedef struct {
    Str path, real;
    int depth;
    const Gitignore *rules;
    bool is_ignored; /* and entered only for the tracked files in it */
    Tracked *tracked;
} Folder;

static bool is_repository(const DirEntries *entries)
{
    VEC_EACH (entry, entries)
        if (str_is(entry->name, ".git"))
            return true;
    return false;
}

static void enter(Arena *a, const FolderWalk *walk, Folder folder)
{
    DirEntries entries;
    Str why;
    if (folder.depth > WALK_DEPTH_LIMIT) {
        report_failure(walk->report, folder.path, "folders nest deeper than the limit of %d",
                       WALK_DEPTH_LIMIT);
        return;
    }
    if (!dir_list(a, folder.path, &entries, &why)) {
        report_failure(walk->report, folder.path, "%.*s", STR_ARG(why));
        return;
    }
    Tracked own = {a, folder.real, walk->report};
    if (is_repository(&entries))
        folder = (Folder){folder.path, folder.real, folder.depth, .tracked = &own};
    folder.rules = gitignore_enter(a, folder.rules, folder.real);
    VEC_EACH (entry, &entries) {
        Folder below = folder;
        below.path = path_join(a, folder.path, entry->name);
        below.real = path_join(a, folder.real, entry->name);
        below.depth++;
        if (str_is(entry->name, ".git") || walk_skips(walk->skip, below.real))
            continue;
        bool is_dir = entry->kind == FILE_DIRECTORY;
        below.is_ignored = folder.is_ignored || gitignore_matches(folder.rules, below.real, is_dir);
        if (below.is_ignored && !tracked_though_ignored(folder.tracked, below.real))
            continue;
        if (walk->visit(walk->data, below.path, entry->kind) && is_dir)
            enter(a, walk, below);
    }
}

void walk_folder(Arena *a, const FolderWalk *walk)
{
    Str real = walk->root;
    file_real_path(a, walk->root, &real);
    Tracked tracked = {a, walk_repository(a, real), walk->report};
    enter(a, walk,
          (Folder){walk->root, real, .rules = gitignore_above(a, tracked.repository, real),
                   .tracked = &tracked});
}
