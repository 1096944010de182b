/* Reads JSON that needs no spans: what registries, API servers and image tools write. */
#include "syntax/json/read.h"

#include <errno.h>

#include "base/core/memory.h"

enum { BYTES_PER_VALUE = 112 }; /* a node and a short string, from malloc */

static void release_tree(void *root)
{
    cJSON_Delete(root);
}

const cJSON *json_read(Arena *a, Str text)
{
    size_t values =
        str_count_char(text, ',') + str_count_char(text, '[') + str_count_char(text, ':') / 2;
    memory_take_with(a, text.len + values * BYTES_PER_VALUE);
    errno = 0;
    cJSON *root = text.len ? cJSON_ParseWithLength(text.ptr, text.len) : NULL;
    /* cJSON gives NULL for bad text and for a failed allocation alike. */
    if (!root && errno == ENOMEM)
        guard_out_of_memory();
    if (root)
        arena_defer(a, release_tree, root);
    return root;
}

Str json_read_print(Arena *a, const cJSON *part)
{
    char *text = cJSON_PrintUnformatted(part);
    if (!text)
        guard_out_of_memory();
    arena_defer(a, cJSON_free, text);
    return str_from(text);
}

StrVec json_read_strings(Arena *a, const cJSON *list)
{
    StrVec strings = {0};
    JSON_EACH (item, list) {
        if (cJSON_IsString(item))
            VEC_PUSH(a, &strings, str_from(item->valuestring));
    }
    return strings;
}
