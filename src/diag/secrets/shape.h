/* Tells text that is plainly harmless from text that may be a secret, by its shape alone. */
#ifndef PREFLIGHT_DIAG_SECRETS_SHAPE_H
#define PREFLIGHT_DIAG_SECRETS_SHAPE_H

#include "base/core/str.h"

/* The part of a word that is not plainly harmless; empty if all of it is. A word has no spaces.
 *     --login=Xk29fjq                  Xk29fjq
 *     https://example.com/hook/9fQ2a1  9fQ2a1 */
Str shape_doubtful_part(Str word);
/* Whether each word of the text is plainly harmless. */
bool shape_is_harmless(Str text);
/* Whether the word holds a long run of digits and letters of both cases, as a generated key does.
 */
bool shape_is_generated(Str word);
/* `true`, `null`, `{}`: no secret under any name. */
bool shape_is_empty_or_switch(Str text);

#endif
