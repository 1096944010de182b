/* cJSON, with its trees tied to an arena. Accessors take NULL and the wrong type. Keys match in any
 * letter case, as they do in the Go programs that write these documents. */
#ifndef PREFLIGHT_SYNTAX_JSON_READ_H
#define PREFLIGHT_SYNTAX_JSON_READ_H

#include <cjson/cJSON.h>

#include "base/core/str.h"

/* NULL if the text is not JSON. */
const cJSON *json_read(Arena *a, Str text);
/* A part of a tree as JSON again, on one line. */
Str json_read_print(Arena *a, const cJSON *part);
/* The strings of a list. */
StrVec json_read_strings(Arena *a, const cJSON *list);

static inline Str json_read_text(const cJSON *object, const char *key)
{
    return str_from(cJSON_GetStringValue(cJSON_GetObjectItem(object, key)));
}

#define JSON_EACH(item, parent) \
    for (const cJSON *item = cJSON_GetArrayItem((parent), 0); item; item = item->next)

#endif
