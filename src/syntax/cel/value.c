/* Makes values, and keeps maps. */
#include "syntax/cel/value.h"

#include <math.h>

#define LAST_SECOND INT64_C(253402300799) /* of the year 9999 */

CelValue cel_some(Arena *a, CelValue content)
{
    return (CelValue){CEL_OPTIONAL, .content = arena_copy(a, &content, sizeof content)};
}

CelValue cel_opaque(Arena *a, const CelOpaqueType *type, const void *data, size_t size)
{
    return (CelValue){CEL_OPAQUE, .opaque = {type, arena_copy(a, data, size)}};
}

CelValue cel_timestamp(Time time)
{
    if (time.seconds < TIME_ZERO_SECONDS || time.seconds > LAST_SECOND)
        return cel_error(S("timestamp overflow"));
    return (CelValue){CEL_TIMESTAMP, .time = {time.seconds, time.nanos, time.zone.fixed.seconds}};
}

Time cel_time(CelValue timestamp)
{
    return (Time){timestamp.time.seconds, timestamp.time.nanos, {.fixed = {timestamp.time.offset}}};
}

CelValue cel_list_of_strings(Arena *a, const StrVec *strings)
{
    CelList *list = NEW(a, CelList);
    VEC_EACH (text, strings)
        VEC_PUSH(a, list, cel_string(*text));
    return cel_list(list);
}

Str cel_type_name(CelValue v)
{
    static const char *const names[] = {
        [CEL_NULL] = "null_type",
        [CEL_BOOL] = "bool",
        [CEL_INT] = "int",
        [CEL_UINT] = "uint",
        [CEL_DOUBLE] = "double",
        [CEL_STRING] = "string",
        [CEL_BYTES] = "bytes",
        [CEL_LIST] = "list",
        [CEL_MAP] = "map",
        [CEL_TIMESTAMP] = "google.protobuf.Timestamp",
        [CEL_DURATION] = "google.protobuf.Duration",
        [CEL_OPTIONAL] = "optional_type",
        [CEL_TYPE] = "type",
        [CEL_ERROR] = "error",
        [CEL_UNKNOWN] = "unknown",
    };
    return str_from(v.kind == CEL_OPAQUE ? v.opaque.type->name : names[v.kind]);
}

bool cel_whole_number(CelValue v, int64_t *out)
{
    if (v.kind == CEL_INT)
        *out = v.integer;
    else if (v.kind == CEL_UINT && v.natural <= INT64_MAX)
        *out = (int64_t)v.natural;
    else if (v.kind == CEL_DOUBLE && v.real == floor(v.real) && fabs(v.real) < 0x1p63)
        *out = (int64_t)v.real;
    else
        return false;
    return true;
}

Str cel_why_uncounted(CelValue collection)
{
    if (collection.kind == CEL_LIST)
        return collection.list->why_open;
    return str_or(collection.map->why_open, collection.map->why_uncounted);
}

/* A string is filed as itself. Other keys start with a byte that no UTF-8 has. */
static bool key_text(Arena *a, CelValue key, Str *out)
{
    int64_t whole;
    if (key.kind == CEL_STRING)
        *out = key.text;
    else if (key.kind == CEL_BOOL)
        *out = key.truth ? S("\xFFyes") : S("\xFFno");
    else if (cel_whole_number(key, &whole))
        *out = str_format(a, "\xFF%jd", (intmax_t)whole);
    else if (key.kind == CEL_UINT)
        *out = str_format(a, "\xFF%ju", (uintmax_t)key.natural);
    else
        return false;
    return true;
}

bool cel_map_put(Arena *a, CelMap *map, CelValue key, CelValue value)
{
    Str text;
    if (key.kind == CEL_DOUBLE || !key_text(a, key, &text))
        return false;
    *MAP_ENSURE(a, &map->entries, text, CelEntry) = (CelEntry){key, value};
    return true;
}

void cel_map_put_doubt(Arena *a, CelMap *map, Str key, Str why)
{
    *MAP_ENSURE(a, &map->entries, key, CelEntry) =
        (CelEntry){cel_string(key), cel_unknown(why), true};
    map->why_uncounted = why;
}

const CelEntry *cel_map_find(Arena *a, const CelMap *map, CelValue key)
{
    Str text;
    return key_text(a, key, &text) ? map_get(&map->entries, text) : NULL;
}
