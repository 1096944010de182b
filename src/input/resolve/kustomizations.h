/* Which kustomizations are releases, and which plain files are parts of them. */
#ifndef PREFLIGHT_INPUT_RESOLVE_KUSTOMIZATIONS_H
#define PREFLIGHT_INPUT_RESOLVE_KUSTOMIZATIONS_H

#include "invocation/input.h"
#include "invocation/options.h"

/* Adds an INPUT_KUSTOMIZATION for each root, a kustomization that no other includes, and moves to
 * it the files that it builds from. A root that was not asked for, but uses a file that was, has
 * those files as its `named_paths`. */
Inputs kustomizations_find_roots(Arena *a, const Options *options, const Inputs *inputs);

#endif
