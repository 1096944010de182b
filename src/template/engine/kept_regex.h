/* A helper that every file includes would compile its patterns thousands of times in a search. */
#ifndef PREFLIGHT_TEMPLATE_ENGINE_KEPT_REGEX_H
#define PREFLIGHT_TEMPLATE_ENGINE_KEPT_REGEX_H

#include "syntax/regex/regex.h"
#include "template/engine/function.h"

/* As regex_compile_metered, and at the same charge whether or not the pattern was kept. */
const Regex *call_compile_regex(Call *call, Str pattern, uint64_t *meter, Str *error);

#endif
