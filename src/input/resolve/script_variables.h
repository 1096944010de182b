/* The variables of a Makefile or a shell script, as far as its own lines set them to one word. */
#ifndef PREFLIGHT_INPUT_RESOLVE_SCRIPT_VARIABLES_H
#define PREFLIGHT_INPUT_RESOLVE_SCRIPT_VARIABLES_H

#include "base/core/map.h"

/* `ScriptVariables variables = {.arena = a};` */
typedef struct {
    Arena *arena;
    Map values; /* by name, to a Str */
} ScriptVariables;

/* Takes a script's lines in order. Returns the line with the variables that are known by then
 * filled in: after `OUT := config/crd`, `cp a.yaml $(OUT)` gives `cp a.yaml config/crd`. */
Str script_variables_expand(ScriptVariables *variables, Str line);

#endif
