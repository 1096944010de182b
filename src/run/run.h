/* The pipeline of `lint` and `check`: context_load, run_discover, run_inputs, report_finish.
 * Between the steps a caller may filter the inputs or the findings. */
#ifndef PREFLIGHT_RUN_RUN_H
#define PREFLIGHT_RUN_RUN_H

#include "context/input.h"

/* Keeps `context->progress` and fills in the rest. `check` without facts reads the live cluster,
 * whose context then supplies a missing `options->namespace`. On false, `report` has the failures.
 */
bool context_load(Arena *a, Options *options, Context *context, Report *report);
/* A context that shares what `base` has loaded, for other values or another target version. */
bool context_with_options(const Context *base, const Options *options, Context *context,
                          Report *report);

/* The inputs under options->paths, in a fixed order, each chart once. A path that cannot be read
 * is a failure in `report`; a named file that is not understood is unchecked. */
Inputs run_discover(Arena *a, const Options *options, Report *report);

/* Input.tree for a path: the git repository that holds it, else the folder itself. */
Str run_tree_for(Arena *a, Str path);
/* Whether a path in the working directory's tree is led out of it, or nowhere, by a link. It need
 * not exist. */
bool run_leaves_working_tree(Arena *a, Str path);

/* Checks the inputs in parallel and adds their results in order. An input that hits a limit
 * becomes a failure, and the others go on. */
void run_inputs(const Context *context, const Inputs *inputs, Report *report);

/* Whether anything was understood. If not, the caller decides: a hook passes, others fail. */
bool run_checked_anything(const Report *report);

#endif
