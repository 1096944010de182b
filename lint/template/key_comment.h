/* What the comments of values.yaml say about a key. */
#ifndef PREFLIGHT_LINT_TEMPLATE_KEY_COMMENT_H
#define PREFLIGHT_LINT_TEMPLATE_KEY_COMMENT_H

#include "base/core/source.h"

/* Whether its author knows that no template reads it. */
bool key_is_said_to_be_dead(Arena *a, Span key, bool is_section);
/* Whether a generator puts it into the README's table of settings. */
bool key_is_in_readme(Span key);

#endif
