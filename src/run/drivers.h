/* The function that checks each kind of input. */
#ifndef PREFLIGHT_RUN_DRIVERS_H
#define PREFLIGHT_RUN_DRIVERS_H

#include "context/input.h"

/* Each runs under a guard, on any thread. `a` is released when it returns; `report` is its own. */
void manifests_check(Arena *a, const Context *context, const Input *input, Report *report);
void chart_check(Arena *a, const Context *context, const Input *input, Report *report);
void operator_check(Arena *a, const Context *context, const Input *input, Report *report);
void dockerfile_check(Arena *a, const Context *context, const Input *input, Report *report);
void image_check(Arena *a, const Context *context, const Input *input, Report *report);
void installed_check(Arena *a, const Context *context, const Input *input, Report *report);

/* Whether a file outside any chart is a Go-templated Kubernetes manifest. */
bool operator_template_recognise(Str text);

#endif
