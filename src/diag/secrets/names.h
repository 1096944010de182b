/* What the name of a key, flag or variable says about its value. A name can only hide more or
 * less of a value; it never changes a verdict. */
#ifndef PREFLIGHT_DIAG_SECRETS_NAMES_H
#define PREFLIGHT_DIAG_SECRETS_NAMES_H

#include "base/core/str.h"

/* `password`, `apiKey`, `--token`, `DB_PASSWORD_PROD`; not `secretName` or `existingSecret`. */
bool key_holds_secret(Str key);
/* A map whose entries are secrets, whatever they are called: `credentials`, `secretEnv`. */
bool key_groups_secrets(Str key);
/* Whether the `value` beside this entry is a secret: `name: DB_PASSWORD` in a variable, and
 * `path: /stringData/a` or `path: /spec/values/token` in a JSON patch. */
bool entry_names_secret(Str key, Str value);
/* Its value names an object, a chart or an image: `name`, `existingSecret`, `tag`. */
bool key_holds_name(Str key);

#endif
