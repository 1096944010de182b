/* `'%s has %d'.format([name, count])`, which mostly words messages. CEL's releases differ in how
 * they write maps, fractions in lists and `%e`, so those are unknown. */
#include <math.h>

#include "base/core/buf.h"
#include "syntax/cel/function.h"

enum { MOST_DECIMALS = 100 };

static CelValue not_modelled(void)
{
    return cel_unknown(S("a use of `format` that preflight does not know"));
}

static CelValue wrong_argument(void)
{
    return cel_error(S("an argument of `format` does not fit its verb"));
}

static bool needs_no_escape(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] < ' ' || text.ptr[i] > '~' || text.ptr[i] == '"' || text.ptr[i] == '\\')
            return false;
    return true;
}

static CelValue list_text(const CelCall *call, CelValue list)
{
    if (cel_why_uncounted(list).len)
        return cel_unknown(cel_why_uncounted(list));
    Buf out = {.arena = call->arena};
    VEC_EACH (item, list.list) {
        bool is_text = item->kind == CEL_STRING && needs_no_escape(item->text);
        if (!is_text && item->kind != CEL_INT && item->kind != CEL_BOOL)
            return not_modelled();
        Str text = cel_to_string(call->arena, *item).text;
        if (!cel_spend_on_text(call->run, text.len + CEL_BYTES_PER_STEP))
            return cel_over_budget();
        buf_printf(&out, is_text ? "%s\"%.*s\"" : "%s%.*s", out.len ? ", " : "", STR_ARG(text));
    }
    return cel_string(str_format(call->arena, "[%.*s]", STR_ARG(buf_str(&out))));
}

static CelValue as_text(const CelCall *call, CelValue v)
{
    if (v.kind == CEL_LIST)
        return list_text(call, v);
    if (v.kind == CEL_NULL || v.kind == CEL_TYPE)
        return cel_string(v.kind == CEL_NULL ? S("null") : v.text);
    bool varies = v.kind == CEL_MAP || (v.kind == CEL_DOUBLE && !isfinite(v.real));
    return varies ? not_modelled() : cel_to_string(call->arena, v);
}

static CelValue in_base(Arena *a, CelValue v, unsigned base, const char *digits)
{
    if (v.kind != CEL_INT && v.kind != CEL_UINT)
        return wrong_argument();
    bool is_negative = v.kind == CEL_INT && v.integer < 0;
    uint64_t rest = is_negative ? -v.natural : v.natural;
    char text[65];
    size_t at = sizeof text;
    do
        text[--at] = digits[rest % base];
    while (rest /= base);
    if (is_negative)
        text[--at] = '-';
    return cel_string(str_copy(a, (Str){text + at, sizeof text - at}));
}

static CelValue in_hex(Arena *a, CelValue v, const char *digits)
{
    if (v.kind != CEL_STRING && v.kind != CEL_BYTES)
        return in_base(a, v, 16, digits);
    Buf out = {.arena = a};
    for (size_t i = 0; i < v.text.len; i++) {
        unsigned char byte = (unsigned char)v.text.ptr[i];
        buf_add(&out, (Str){(char[]){digits[byte / 16], digits[byte % 16]}, 2});
    }
    return cel_string(buf_str(&out));
}

/* From a thousand on, some releases group the digits. */
static CelValue with_decimals(Arena *a, CelValue v, uint64_t decimals)
{
    if (v.kind != CEL_DOUBLE || !(fabs(v.real) < 999) || decimals > MOST_DECIMALS)
        return not_modelled();
    return cel_string(str_format(a, "%.*f", (int)decimals, v.real));
}

/* Takes what follows a `%` off `*rest`. */
static CelValue apply_verb(const CelCall *call, Str *rest, CelValue v)
{
    static const char lower[] = "0123456789abcdef", upper[] = "0123456789ABCDEF";
    uint64_t decimals = 6;
    if (str_take_prefix(rest, S("."))) {
        if (!str_to_u64(str_slice(*rest, 0, str_leading_digits(*rest)), &decimals))
            return wrong_argument();
        *rest = str_drop(*rest, str_leading_digits(*rest));
    }
    char verb = rest->len ? rest->ptr[0] : '\0';
    *rest = str_drop(*rest, 1);
    switch (verb) {
    case 's':
        return as_text(call, v);
    case 'd':
        return in_base(call->arena, v, 10, lower);
    case 'o':
        return in_base(call->arena, v, 8, lower);
    case 'b':
        return in_base(call->arena, v.kind == CEL_BOOL ? cel_int(v.truth) : v, 2, lower);
    case 'x':
    case 'X':
        return in_hex(call->arena, v, verb == 'x' ? lower : upper);
    case 'f':
        return with_decimals(call->arena, v, decimals);
    case 'e':
        return not_modelled();
    default:
        return cel_error(S("`format` has no such verb"));
    }
}

static CelValue format(const CelCall *call)
{
    const CelList *values = call->args[1].list;
    Buf out = {.arena = call->arena};
    Str rest = call->args[0].text, plain;
    for (size_t used = 0; str_cut(rest, '%', &plain, &rest);) {
        buf_add(&out, plain);
        if (str_take_prefix(&rest, S("%"))) {
            buf_add_char(&out, '%');
            continue;
        }
        if (used == values->len)
            return cel_error(S("`format` has too few arguments"));
        CelValue value = values->items[used++];
        CelValue text = cel_is_fault(value) ? value : apply_verb(call, &rest, value);
        if (cel_is_fault(text))
            return text;
        if (!cel_spend_on_text(call->run, text.text.len))
            return cel_over_budget();
        buf_add(&out, text.text);
    }
    buf_add(&out, plain);
    return cel_string(buf_str(&out));
}

const CelFunction cel_printf[] = {{"format", "s.l", format}, {0}};
