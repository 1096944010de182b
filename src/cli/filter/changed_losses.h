/* A file can break by what another no longer says of it: the overlay that completed a base, the
 * script that filled in a placeholder. No check reads what is gone, so Git is asked for it. */
#ifndef PREFLIGHT_CLI_FILTER_CHANGED_LOSSES_H
#define PREFLIGHT_CLI_FILTER_CHANGED_LOSSES_H

#include "cli/filter/changed.h"

/* Fills `changes->lost_clues`. Returns the files and folders that a changed kustomization, Flux
 * Kustomization or Application used, and now does not; the whole repository if it cannot tell. */
StrVec changed_losses_find(Changes *changes);

#endif
