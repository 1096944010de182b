/* Reads what `preflight diagnose` is given. */
#ifndef PREFLIGHT_INPUT_DRIVERS_PASTE_H
#define PREFLIGHT_INPUT_DRIVERS_PASTE_H

#include "invocation/context.h"

/* Reports a failure if it recognises nothing. */
void paste_diagnose(Arena *a, const Context *context, const Source *source, Report *report);

#endif
