/* `int()`, `string()` and the like. Those to times are in times.c. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "base/core/number.h"
#include "base/core/utf8.h"
#include "syntax/cel/function.h"
#include "syntax/time/datetime.h"

static CelValue cannot_convert(Arena *a, CelValue from, const char *to)
{
    return cel_error(
        str_format(a, "this %.*s cannot be converted to %s", STR_ARG(cel_type_name(from)), to));
}

static CelValue to_int(const CelCall *call)
{
    CelValue v = call->args[0];
    int64_t number;
    if (v.kind == CEL_INT || v.kind == CEL_DURATION)
        return cel_int(v.integer);
    if (v.kind == CEL_TIMESTAMP)
        return cel_int(v.time.seconds);
    if (v.kind == CEL_DOUBLE)
        v.real = trunc(v.real);
    bool fits = v.kind == CEL_STRING ? str_to_i64(v.text, &number) : cel_whole_number(v, &number);
    return fits ? cel_int(number) : cannot_convert(call->arena, v, "int");
}

static CelValue to_uint(const CelCall *call)
{
    CelValue v = call->args[0];
    uint64_t number;
    if (v.kind == CEL_UINT || (v.kind == CEL_INT && v.integer >= 0))
        return cel_uint(v.natural);
    if (v.kind == CEL_DOUBLE && v.real >= 0 && v.real < 0x1p64)
        return cel_uint((uint64_t)v.real);
    if (v.kind == CEL_STRING && str_to_u64(v.text, &number))
        return cel_uint(number);
    return cannot_convert(call->arena, v, "uint");
}

static CelValue to_double(const CelCall *call)
{
    CelValue v = call->args[0];
    if (v.kind == CEL_DOUBLE)
        return v;
    if (v.kind == CEL_INT)
        return cel_double((double)v.integer);
    if (v.kind == CEL_UINT)
        return cel_double((double)v.natural);
    if (v.kind != CEL_STRING || !v.text.len || char_is_space(v.text.ptr[0]))
        return cannot_convert(call->arena, v, "double");
    const char *start = str_cstr(call->arena, v.text);
    char *end;
    errno = 0;
    double real = strtod(start, &end);
    bool overflows = errno == ERANGE && isinf(real);
    return end == start + v.text.len && !overflows ? cel_double(real)
                                                   : cannot_convert(call->arena, v, "double");
}

static CelValue to_bool(const CelCall *call)
{
    CelValue v = call->args[0];
    if (v.kind == CEL_STRING && STR_IN(v.text, "1", "t", "T", "true", "TRUE", "True"))
        return cel_bool(true);
    if (v.kind == CEL_STRING && STR_IN(v.text, "0", "f", "F", "false", "FALSE", "False"))
        return cel_bool(false);
    return v.kind == CEL_BOOL ? v : cannot_convert(call->arena, v, "bool");
}

static CelValue to_bytes(const CelCall *call)
{
    return cel_bytes(call->args[0].text);
}

CelValue cel_to_string(Arena *a, CelValue v)
{
    Buf out = {.arena = a};
    switch (v.kind) {
    case CEL_STRING:
        return v;
    case CEL_BYTES:
        return utf8_find_invalid(v.text) == STR_NONE ? cel_string(v.text)
                                                     : cel_error(S("invalid UTF-8 in bytes"));
    case CEL_BOOL:
        return cel_string(v.truth ? S("true") : S("false"));
    case CEL_INT:
        return cel_string(str_format(a, "%jd", (intmax_t)v.integer));
    case CEL_UINT:
        return cel_string(str_format(a, "%ju", (uintmax_t)v.natural));
    case CEL_DOUBLE:
        format_append_float(&out, v.real, 'g', -1, 64);
        return cel_string(buf_str(&out));
    case CEL_DURATION: {
        int64_t whole = v.integer / NANOS_PER_SECOND;
        double seconds = (double)whole + (double)(v.integer % NANOS_PER_SECOND) / 1e9;
        format_append_float(&out, seconds, 'f', -1, 64);
        buf_add_char(&out, 's');
        return cel_string(buf_str(&out));
    }
    case CEL_TIMESTAMP:
        return cel_string(datetime_format(a, cel_time(v), S(LAYOUT_RFC3339_NANO)));
    default:
        return cel_no_overload();
    }
}

static CelValue to_string(const CelCall *call)
{
    return cel_to_string(call->arena, call->args[0]);
}

static CelValue type_of(const CelCall *call)
{
    return cel_type(cel_type_name(call->args[0]));
}

static CelValue identity(const CelCall *call)
{
    return call->args[0];
}

/* The rows for text come first, so that its length is paid for. */
/* clang-format off */
const CelFunction cel_conversions[] = {
    {"int", "s", to_int},       {"int", "*", to_int},
    {"uint", "s", to_uint},     {"uint", "*", to_uint},
    {"double", "s", to_double}, {"double", "*", to_double},
    {"bytes", "s", to_bytes},   {"bytes", "y", to_bytes},
    {"string", "s", to_string}, {"string", "y", to_string}, {"string", "b", to_string},
    {"string", "i", to_string}, {"string", "u", to_string}, {"string", "d", to_string},
    {"string", "t", to_string}, {"string", "p", to_string},
    {"bool", "*", to_bool},     {"type", "*", type_of},     {"dyn", "*", identity},
    {0},
};
/* clang-format on */
