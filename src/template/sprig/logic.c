/* Choosing between values, and asking what they are. */
#include "template/sprig/family.h"

static Value default_to(Call *call)
{
    return call->args[call->count > 1 && value_truth(call->args[1])];
}

static Value empty(Call *call)
{
    return value_bool(!value_truth(call->args[0]));
}

/* The index of the first argument with that truth, or the count. */
static size_t find_truth(const Call *call, bool truth)
{
    size_t i = 0;

    while (i < call->count && value_truth(call->args[i]) != truth)
        i++;
    return i;
}

static Value coalesce(Call *call)
{
    size_t first = find_truth(call, true);

    return first < call->count ? call->args[first] : value_nil();
}

static Value all(Call *call)
{
    return value_bool(find_truth(call, false) == call->count);
}

static Value any(Call *call)
{
    return value_bool(find_truth(call, true) < call->count);
}

static Value ternary(Call *call)
{
    return call->args[call->args[2].as.b ? 0 : 1];
}

static Value type_of(Call *call)
{
    return value_string(str_from(value_type_name(call->args[0])));
}

static Value type_is(Call *call)
{
    return value_bool(str_is(arg_str(call, 0), value_type_name(call->args[1])));
}

static Value type_is_like(Call *call)
{
    Str wanted = arg_str(call, 0), name = str_from(value_type_name(call->args[1]));

    return value_bool(str_eq(wanted, name) || str_eq(wanted, str_strip_prefix(name, S("*"))));
}

static Value kind_of(Call *call)
{
    return value_string(str_from(value_kind_name(call->args[0])));
}

static Value kind_is(Call *call)
{
    return value_bool(str_is(arg_str(call, 0), value_kind_name(call->args[1])));
}

static Value deep_equal(Call *call)
{
    return value_bool(call_deep_equal(call, call->args[0], call->args[1]));
}

static Value deep_copy(Call *call)
{
    if (call->args[0].kind == VALUE_NIL)
        return call_fail(call, "reflect: call of reflect.Value.Type on zero Value");
    return value_deep_copy(call->arena, call->args[0]);
}

static const Function functions[] = {
    VARIADIC("all", all, &go_any),
    VARIADIC("any", any, &go_any),
    VARIADIC("coalesce", coalesce, &go_any),
    FUNCTION_THAT(TRAIT_EDITS, "deepCopy", deep_copy, &go_any),
    FUNCTION("deepEqual", deep_equal, &go_any, &go_any),
    VARIADIC("default", default_to, &go_any, &go_any),
    FUNCTION("empty", empty, &go_any),
    FUNCTION("kindIs", kind_is, &go_string, &go_any),
    FUNCTION("kindOf", kind_of, &go_any),
    FUNCTION_THAT(TRAIT_EDITS, "mustDeepCopy", deep_copy, &go_any),
    FUNCTION("ternary", ternary, &go_any, &go_any, &go_bool),
    FUNCTION("typeIs", type_is, &go_string, &go_any),
    FUNCTION("typeIsLike", type_is_like, &go_string, &go_any),
    FUNCTION("typeOf", type_of, &go_any),
};

const FunctionTable funcs_logic = FUNCTION_TABLE(functions);
