/* Walks a folder in name order, leaving out .git, what the user skips, and what git ignores and
 * does not track. */
#ifndef PREFLIGHT_INPUT_DISCOVER_WALK_H
#define PREFLIGHT_INPUT_DISCOVER_WALK_H

#include "base/os/file.h"
#include "diag/report.h"

enum { WALK_DEPTH_LIMIT = 100 };

typedef struct {
    Str root;
    const StrVec *skip; /* absolute globs; may be NULL */
    /* Called for each entry below the root; links are not followed. A folder is entered only if
     * this returns true. */
    bool (*visit)(void *data, Str path, FileKind kind);
    void *data;
    Report *report; /* a folder that cannot be listed is a failure */
} FolderWalk;

void walk_folder(Arena *a, const FolderWalk *walk);

/* Whether a glob matches the absolute path or a folder above it. */
bool walk_skips(const StrVec *skip, Str absolute_path);
/* Whether the folder holds other projects' code: node_modules, or Go's vendor. */
bool walk_is_vendored(Arena *a, Str dir);
/* "Go" for a `testdata` in a Go module, "Java" for its like; else NULL. Tests keep broken files
 * there on purpose. */
const char *walk_test_data_language(Arena *a, Str dir);
/* The outermost folder of tests, such as `e2e`, below `tree` that holds the file; or empty. Both
 * paths are absolute. */
Str walk_tests_around(Str tree, Str file);
/* The root of the git repository that holds the real path `dir`, or empty. */
Str walk_repository(Arena *a, Str dir);

#endif
