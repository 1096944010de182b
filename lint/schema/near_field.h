/* A map such as `labels` or `selector` takes any key, so moving a stray key into it always ends the
 * complaint. If the key was meant for a field, that only hides the mistake. */
#ifndef PREFLIGHT_LINT_SCHEMA_NEAR_FIELD_H
#define PREFLIGHT_LINT_SCHEMA_NEAR_FIELD_H

#include "lint/schema/walk.h"

/* Whether `name` reads as a field of something around `map`, rather than as one of its keys. */
bool key_passes_for_field(const Frame *map, Str name);

#endif
