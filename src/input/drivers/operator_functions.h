/* The functions that an operator adds to its templates, which we know only by name and use. */
#ifndef PREFLIGHT_INPUT_DRIVERS_OPERATOR_FUNCTIONS_H
#define PREFLIGHT_INPUT_DRIVERS_OPERATOR_FUNCTIONS_H

#include "invocation/context.h"
#include "template/engine/template.h"

/* Binds each call of an unknown function in `file` to the function of `helm` that the options map
 * it to, or that its name or use suggests. The others are listed as unchecked. */
void operator_bind_functions(Arena *a, const Options *options, const FunctionSet *helm,
                             TemplateFile *file, Report *report);

/* Runs those others: a stand-in text where that cannot move a line, else a failure. */
Value operator_unknown_function(Call *call, const Expr *expr);

#endif
