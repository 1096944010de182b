/* --changed-files: what to check when a hook names the files of a commit. */
#ifndef PREFLIGHT_CLI_FILTER_HOOK_H
#define PREFLIGHT_CLI_FILTER_HOOK_H

#include "invocation/input.h"

/* The inputs, with those of plain manifests replaced by one that also has the other plain files
 * under the working directory. That is the release that `preflight lint` sees there, so a file's
 * findings do not depend on what else is in the commit. */
Inputs hook_join_plain_files(Arena *a, const Options *options, const Inputs *named);

#endif
