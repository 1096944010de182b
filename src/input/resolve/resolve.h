/* From the inputs that were found to what is installed together. */
#ifndef PREFLIGHT_INPUT_RESOLVE_RESOLVE_H
#define PREFLIGHT_INPUT_RESOLVE_RESOLVE_H

#include "invocation/input.h"

/* Joins the named files, and gives each chart its named values and a source for its dependencies.
 * Values on the command line with no chart to take them are a failure in `report`. */
Inputs resolve_inputs(Arena *a, const Options *options, const Inputs *found, Report *report);

#endif
