/* Functions on optional values. `a.?b` is in access.c, and `optMap` in macros.c. */
#include "syntax/cel/function.h"

static CelValue of(const CelCall *call)
{
    return cel_some(call->arena, call->args[0]);
}

static CelValue none(const CelCall *call)
{
    (void)call;
    return cel_none();
}

static bool is_zero(CelValue v)
{
    switch (v.kind) {
    case CEL_NULL:
        return true;
    case CEL_BOOL:
        return !v.truth;
    case CEL_INT:
    case CEL_UINT:
    case CEL_DURATION:
        return v.integer == 0;
    case CEL_DOUBLE:
        return v.real == 0;
    case CEL_STRING:
    case CEL_BYTES:
        return v.text.len == 0;
    case CEL_LIST:
        return v.list->len == 0;
    case CEL_MAP:
        return v.map->entries.len == 0;
    case CEL_TIMESTAMP:
        return v.time.seconds == TIME_ZERO_SECONDS && v.time.nanos == 0;
    default:
        return false;
    }
}

static CelValue of_non_zero(const CelCall *call)
{
    CelValue v = call->args[0];
    if ((v.kind == CEL_LIST || v.kind == CEL_MAP) && cel_why_uncounted(v).len)
        return cel_unknown(cel_why_uncounted(v));
    return is_zero(v) ? cel_none() : of(call);
}

static CelValue has_value(const CelCall *call)
{
    return cel_bool(call->args[0].content != NULL);
}

static CelValue value(const CelCall *call)
{
    const CelValue *content = call->args[0].content;
    return content ? *content : cel_error(S("optional.none() dereference"));
}

static CelValue or_other(const CelCall *call)
{
    return call->args[call->args[0].content ? 0 : 1];
}

static CelValue or_value(const CelCall *call)
{
    return call->args[0].content ? *call->args[0].content : call->args[1];
}

/* The variant says whether to take the last. */
static CelValue end_of_list(const CelCall *call)
{
    int64_t index = call->variant ? (int64_t)call->args[0].list->len - 1 : 0;
    return cel_access(call->run, call->args[0], cel_int(index), CEL_GET_OPTIONAL);
}

static CelValue unwrap(const CelCall *call)
{
    CelList *contents = NEW(call->arena, CelList);
    VEC_EACH (item, call->args[0].list) {
        if (item->kind != CEL_OPTIONAL)
            return cel_is_fault(*item) ? *item : cel_no_overload();
        if (item->content)
            VEC_PUSH(call->arena, contents, *item->content);
    }
    return cel_list(contents);
}

const CelFunction cel_optionals[] = {
    {"optional.of", "*", of},
    {"optional.ofNonZeroValue", "*", of_non_zero},
    {"optional.none", "", none},
    {"hasValue", "o.", has_value},
    {"value", "o.", value},
    {"or", "o.?", or_other},
    {"orValue", "o.?", or_value},
    {"first", "k.", end_of_list, false},
    {"last", "k.", end_of_list, true},
    {"optional.unwrap", "l", unwrap},
    {"unwrapOpt", "l.", unwrap},
    {0},
};
