/* Values that are known to be secret, to be hidden in text that has no lines to go by: a message,
 * a log, a witness. Add to it whatever a run reads of a Secret. */
#ifndef PREFLIGHT_DIAG_SECRETS_KNOWN_H
#define PREFLIGHT_DIAG_SECRETS_KNOWN_H

#include "base/core/map.h"

/* `KnownSecrets known = {.arena = a};` The texts are borrowed. */
typedef struct {
    Arena *arena;
    Map by_start; /* their first bytes, to a list of them */
} KnownSecrets;

/* Each line of `text` is hidden from now on, also in base64 and percent-encoded. A short plain word
 * such as `postgres` is not: it is also the name of a chart or a key, and would give itself away.
 */
void known_add(KnownSecrets *known, Str text);
/* The same, but any text of harmless shape is left readable. It may be a host's or a Secret's name.
 */
void known_add_unless_harmless(KnownSecrets *known, Str text);
/* Hidden whatever its shape: for what is read from the cluster, which no file shows to be a name.
 */
void known_add_always(KnownSecrets *known, Str text);
/* Hidden whatever its shape, but only between backticks. */
void known_add_quoted(KnownSecrets *known, Str text);

/* The text with `*` for each secret that stands as a word of its own. A changed text lives in `a`.
 */
Str known_hide(const KnownSecrets *known, Arena *a, Str text);
/* Whether one of them is in the text, be it hidden or not. */
bool known_occurs(const KnownSecrets *known, Str text);

/* For text that certainly holds this secret: hides it whatever its shape. */
Str known_hide_one(Arena *a, Str text, Str secret);

#endif
