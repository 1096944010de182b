/* The function that checks each kind of input. */
#ifndef PREFLIGHT_INPUT_DRIVERS_DRIVERS_H
#define PREFLIGHT_INPUT_DRIVERS_DRIVERS_H

#include "invocation/input.h"

#define WHY_ENCRYPTED "it is encrypted with SOPS; decrypt it into `preflight lint -`"

/* Each runs under a guard, on any thread. `a` is released when it returns; `report` is its own. */
void manifests_check(Arena *a, const Context *context, const Input *input, Report *report);
void chart_check(Arena *a, const Context *context, const Input *input, Report *report);
void operator_check(Arena *a, const Context *context, const Input *input, Report *report);
void kustomization_check(Arena *a, const Context *context, const Input *input, Report *report);
void dockerfile_check(Arena *a, const Context *context, const Input *input, Report *report);
void image_check(Arena *a, const Context *context, const Input *input, Report *report);
void paste_check(Arena *a, const Context *context, const Input *input, Report *report);
void installed_check(Arena *a, const Context *context, const Input *input, Report *report);

#endif
