/* --changed-since and --changed-files: the files of a change, and the checks that it can affect.
 *
 * A check gives the same result as before unless something that it reads, lists or looks for has
 * changed. So each input is started under a watch (base/core/watch.h), and reported if that was
 * touched. A new kind of input needs nothing here. */
#ifndef PREFLIGHT_CLI_FILTER_CHANGED_H
#define PREFLIGHT_CLI_FILTER_CHANGED_H

#include "base/core/map.h"
#include "base/core/watch.h"
#include "invocation/input.h"

/* Paths in it are absolute. */
typedef struct {
    Arena *arena;
    Str working_dir;
    Str root, base;  /* the repository, and the commit that is compared with; empty without Git */
    Map files;       /* edited, added or deleted; a submodule or a folder stands for all in it */
    Map above;       /* the folders that hold them, at any depth */
    Map renewed;     /* those folders that hold nothing else, and so may have come or gone */
    Map relisted;    /* the folders whose list of names may differ */
    Map chart_names; /* see changed_charts.h */
    bool may_rename_any_chart;
    Map lost_clues;  /* see changed_losses.h */
    Map lost_images; /* without their tags: those that a changed file no longer names */
} Changes;

/* For the Git repository around `dir`. On NULL, `report` has a failure. */
Changes *changes_since(Arena *a, Str dir, Str ref, Report *report);
/* The paths that a hook gives, and the staged deletions of `repository`, which it leaves out. */
Changes *changes_listed(Arena *a, Str repository, const StrVec *paths);

typedef enum { EARLIER_KNOWN, EARLIER_ABSENT, EARLIER_UNKNOWN } EarlierText;
/* What one of the files held before the change. Runs git. */
EarlierText changes_earlier_text(const Changes *changes, Str file, Str *text);

/* Whether the access could have had another result before the change. Links are followed. */
bool changes_affect(const Changes *changes, Access access, Str path);
/* Whether the file changed, or anything in the folder. False for an empty path. */
bool changes_touch(const Changes *changes, Str path);
/* Whether the source of an --image changed. Images are read once for all inputs, so no input's own
 * watch shows that. */
bool changes_touch_images(const Changes *changes, const ImageOptions *images);

/* run_discover. A deleted file that the walk looked for, such as a Chart.yaml, decided what its
 * folder is, so all in that folder then counts as changed. */
Inputs changes_discover(Changes *changes, const Options *options, Report *report);

/* Touched by the first access that the change affects. */
Watch *changes_watch(const Changes *changes);
/* The same, and touched from the start if the change may have given or taken the input files. */
Watch *changes_watch_input(const Changes *changes, const Input *input);

/* Whether a walk of `folder` could take the changed file for a manifest, or did before. */
bool changes_is_plain_file(const Changes *changes, Str file, Str folder);

#endif
