/* What the readers of clues share. Private to them. */
#ifndef PREFLIGHT_INPUT_RESOLVE_CLUES_READERS_H
#define PREFLIGHT_INPUT_RESOLVE_CLUES_READERS_H

#include "input/resolve/clues.h"

/* Adds to one of the maps that the file `path` says `key`. It copies both. */
void clues_note(Clues *clues, Map *map, Str key, Str path);
/* Without its quotes, and a comma after them. */
Str clues_unquote(Str word);
bool clues_is_yaml(Str path);
/* Of `$(ROOT)/config/own.env`, the part that is the same in every run: `config/own.env`. */
Str clues_fixed_tail(Str word);

void clues_from_outputs(Clues *clues, Str path, Str text);

#endif
