/* The pipeline of `lint` and `check`: context_load, run_discover, run_inputs, report_finish.
 * Between the steps a caller may filter the inputs or the findings. */
#ifndef PREFLIGHT_INPUT_RUN_H
#define PREFLIGHT_INPUT_RUN_H

#include "input/discover/discover.h"

/* Keeps `context->progress` and fills in the rest. `check` without facts reads the live cluster,
 * whose context then supplies a missing `options->namespace`. On false, `report` has the failures.
 */
bool context_load(Arena *a, Options *options, Context *context, Report *report);
/* A context that shares what `base` has loaded, for other values or another target version. */
bool context_with_options(const Context *base, const Options *options, Context *context,
                          Report *report);

/* What options->paths hold, grouped as it is installed. See discover.h and resolve.h. */
Inputs run_discover(Arena *a, const Options *options, Report *report);

/* Checks the inputs in parallel and adds their results in order. An input that hits a limit
 * becomes a failure, and the others go on. */
void run_inputs(const Context *context, const Inputs *inputs, Report *report);

/* Whether anything was understood. If not, the caller decides: a hook passes, others fail. */
bool run_checked_anything(const Report *report);

#endif
