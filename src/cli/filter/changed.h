/* --changed-since and --changed-files: which inputs a set of changed files can affect. */
#ifndef PREFLIGHT_CLI_FILTER_CHANGED_H
#define PREFLIGHT_CLI_FILTER_CHANGED_H

#include "invocation/input.h"

typedef struct Changes Changes;

/* For the Git repository around `dir`. On NULL, `report` has a failure. */
Changes *changes_since(Arena *a, Str dir, Str ref, Report *report);

/* From a list of paths. Nothing outside `root` is read. */
Changes *changes_listed(Arena *a, Str root, const StrVec *paths);

/* Whether the file changed, or anything in the folder. False for an empty path. */
bool changes_touch(const Changes *changes, Str path);
/* Whether a file that the options name changed: values, facts, CRDs, packs or images. */
bool changes_touch_options(const Changes *changes, const Options *options);
/* For a chart, this follows its local dependencies at any depth. */
bool changes_touch_input(Changes *changes, const Input *input);

/* Plain files are checked together, since they provide for each other. This drops what the report
 * says of those that did not change. */
void changes_filter_report(const Changes *changes, const Inputs *inputs, Report *report);

#endif
