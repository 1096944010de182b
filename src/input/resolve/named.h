/* What the files that are named in one call mean together. */
#ifndef PREFLIGHT_INPUT_RESOLVE_NAMED_H
#define PREFLIGHT_INPUT_RESOLVE_NAMED_H

#include "invocation/input.h"

/* Gives each chart the values files that are named in or beside it. `lint` checks it once with each
 * of them, and `check` once with all. */
Inputs named_apply_values(Arena *a, const Options *options, const Inputs *inputs, Report *report);

/* Makes one release of the named manifests, as `kubectl apply -f a.yaml -f b.yaml` does. `check` is
 * about one install, so there the folders join it too. */
Inputs named_join_manifests(Arena *a, const Options *options, const Inputs *inputs);

#endif
