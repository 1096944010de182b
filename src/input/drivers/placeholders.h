/* A placeholder is an unknown value: what depends on it is listed as unchecked, and the rest of
 * its file is checked. */
#ifndef PREFLIGHT_INPUT_DRIVERS_PLACEHOLDERS_H
#define PREFLIGHT_INPUT_DRIVERS_PLACEHOLDERS_H

#include "invocation/context.h"

/* `name: %s` is no YAML. Returns a text of the same length in which such values parse, and are
 * still placeholders; or `text` itself if it has none. */
Str placeholders_make_parsable(Arena *a, Str text);

/* Marks an object that a program completes, such as one with `image: SET BY THE OPERATOR`. */
void placeholders_mark_asset(Object *object, Report *report);

/* Takes out the diagnostics that are about a placeholder, and lists their files in `report`.
 * Lowers the errors that a program which loads the file may cure. */
void placeholders_excuse(const Context *context, Diags *diags, Report *report);
/* The first of those, for the findings that a search of operator templates has reported. */
void placeholders_excuse_findings(Report *report);

#endif
