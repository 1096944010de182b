/* --changed-files: the inputs to choose from when a hook names the files of a commit. */
#ifndef PREFLIGHT_CLI_FILTER_HOOK_H
#define PREFLIGHT_CLI_FILTER_HOOK_H

#include "cli/filter/changed.h"

/* What `preflight lint` finds in the working directory, since any of it may read a named file, and
 * the named files that it passes over. Of the walk's troubles, `report` gets those with a changed
 * path. */
Inputs hook_discover(Changes *changes, const Options *options, Report *report);

#endif
