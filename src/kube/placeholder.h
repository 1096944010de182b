/* Text in a manifest that stands for a value to come: a program, sed or a person fills it in. */
#ifndef PREFLIGHT_KUBE_PLACEHOLDER_H
#define PREFLIGHT_KUBE_PLACEHOLDER_H

#include "base/core/str.h"

/* These take a scalar's text, with or without its quotes. */

/* It shows by its form, wherever it stands: ${X}, {{ x }}, <x>, __X__, %s, @X@, REPLACE_ME. */
bool placeholder_is_marked(Str text);
/* It starts with what printf or sed fills in: %s, %NAME%, @NAME@, {NAME}. YAML takes none of these
 * for text. */
bool placeholder_starts_with_slot(Str text);
/* It asks a person to replace it: `override_me`, `toBeReplaced`, `to be set`. */
bool placeholder_asks_in_words(Str text);

/* Capitals are a placeholder only in a field that takes no such text: WORKER_COUNT is one as a
 * number, and none as the name of a variable. */

/* All of it: TENANTNAME, "SET BY THE CONTROLLER". */
bool placeholder_is_capitals(Str text);
/* That, or a part of a name: agent-NODE_NAME. */
bool placeholder_has_capitals(Str text);

#endif
