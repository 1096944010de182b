/* For the rule on invalid images, which leaves this cause to pasted-punctuation. */
#ifndef PREFLIGHT_LINT_OBJECT_PASTED_PUNCTUATION_H
#define PREFLIGHT_LINT_OBJECT_PASTED_PUNCTUATION_H

#include "base/core/str.h"

bool image_has_pasted_punctuation(Str image);

#endif
