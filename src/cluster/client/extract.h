/* Writes, as YAML, the part of an API reply that checks need, and nothing that could be a secret.
 */
#ifndef PREFLIGHT_CLUSTER_CLIENT_EXTRACT_H
#define PREFLIGHT_CLUSTER_CLIENT_EXTRACT_H

#include "base/core/buf.h"
#include "syntax/json/read.h"

/* `fields` names what to keep besides the basic metadata: dotted paths, separated by spaces, in
 * which lists do not count (`spec.containers.ports`). `words` is packs_word_patterns. */
void extract_object(Buf *out, Arena *scratch, const cJSON *object, const char *fields,
                    const StrVec *words);

/* One member of OpenAPI's `components.schemas`, indented once, without its descriptions. */
void extract_schema(Buf *out, Arena *scratch, const cJSON *schema);

#endif
