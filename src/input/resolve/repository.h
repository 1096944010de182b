/* What the rest of a repository provides for the releases in it. */
#ifndef PREFLIGHT_INPUT_RESOLVE_REPOSITORY_H
#define PREFLIGHT_INPUT_RESOLVE_REPOSITORY_H

#include "invocation/input.h"

/* A larger file is not searched for what it provides. */
enum { REPOSITORY_FILE_LIMIT = 8 << 20 };

/* Gives each input of manifests or templates the repository that holds it. Nothing is read until a
 * rule asks. */
void repository_attach(Arena *a, Inputs *inputs);

#endif
