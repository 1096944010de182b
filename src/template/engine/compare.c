/* eq, ne, lt, le, gt and ge: integers of any size compare with each other, and nothing else mixes.
 */
#include "template/engine/evaluator.h"

static bool is_integer(Value v)
{
    return v.kind == VALUE_INT || v.kind == VALUE_UINT;
}

static bool is_basic(Value v)
{
    return v.kind != VALUE_NIL && v.kind <= VALUE_STRING;
}

static bool is_nil(Value v)
{
    return v.kind == VALUE_NIL || v.is_nil;
}

static int order_integers(Value a, Value b)
{
    bool a_negative = a.kind == VALUE_INT && a.as.i < 0;
    bool b_negative = b.kind == VALUE_INT && b.as.i < 0;
    if (a_negative != b_negative)
        return a_negative ? -1 : 1;
    return (a.as.u > b.as.u) - (a.as.u < b.as.u);
}

static bool fail_incompatible(Call *call, Value a, Value b)
{
    call_fail(call, "incompatible types for comparison: %s and %s", a.type->name, b.type->name);
    return false;
}

static bool equal_references(Call *call, Value a, Value b)
{
    if (strcmp(a.type->kind_name, b.type->kind_name) != 0)
        call_fail(call, "non-comparable types %s and %s", a.type->name, b.type->name);
    else if (is_nil(a) || is_nil(b))
        return is_nil(a) == is_nil(b);
    else if (b.kind != VALUE_OBJECT)
        call_fail(call, "non-comparable type %s", b.type->name);
    else if (b.type->name[0] == '*')
        return a.as.object == b.as.object;
    else
        return value_deep_equal(call->arena, a, b);
    return false;
}

static bool equal(Call *call, Value a, Value b)
{
    if (a.kind == VALUE_NIL || b.kind == VALUE_NIL)
        return is_nil(a) == is_nil(b);
    if (is_integer(a) && is_integer(b))
        return order_integers(a, b) == 0;
    if (!is_basic(a) && !is_basic(b))
        return equal_references(call, a, b);
    if (a.kind != b.kind)
        return fail_incompatible(call, a, b);
    if (a.kind == VALUE_STRING)
        return str_eq(value_str(a), value_str(b));
    return value_deep_equal(call->arena, a, b);
}

static bool less(Call *call, Value a, Value b)
{
    if (is_integer(a) && is_integer(b))
        return order_integers(a, b) < 0;
    if (is_basic(a) && is_basic(b) && a.kind != b.kind)
        return fail_incompatible(call, a, b);
    if (a.kind == VALUE_FLOAT && b.kind == VALUE_FLOAT)
        return a.as.f < b.as.f;
    if (a.kind == VALUE_STRING && b.kind == VALUE_STRING)
        return str_cmp(value_str(a), value_str(b)) < 0;
    call_fail(call, "invalid type for comparison");
    return false;
}

static bool less_or_equal(Call *call, Value a, Value b)
{
    return less(call, a, b) || (!call->failed && equal(call, a, b));
}

static Value builtin_eq(Call *call)
{
    if (call->count == 1)
        return call_fail(call, "missing argument for comparison");
    for (size_t i = 1; i < call->count && !call->failed; i++)
        if (equal(call, call->args[0], call->args[i]))
            return value_bool(true);
    return value_bool(false);
}

static Value builtin_ne(Call *call)
{
    return value_bool(!equal(call, call->args[0], call->args[1]));
}

static Value builtin_lt(Call *call)
{
    return value_bool(less(call, call->args[0], call->args[1]));
}

static Value builtin_le(Call *call)
{
    return value_bool(less_or_equal(call, call->args[0], call->args[1]));
}

static Value builtin_gt(Call *call)
{
    return value_bool(!less_or_equal(call, call->args[0], call->args[1]));
}

static Value builtin_ge(Call *call)
{
    return value_bool(!less(call, call->args[0], call->args[1]));
}

FunctionTable comparison_functions(void)
{
    static const Function functions[] = {
        VARIADIC("eq", builtin_eq, &go_any, &go_any), FUNCTION("ne", builtin_ne, &go_any, &go_any),
        FUNCTION("lt", builtin_lt, &go_any, &go_any), FUNCTION("le", builtin_le, &go_any, &go_any),
        FUNCTION("gt", builtin_gt, &go_any, &go_any), FUNCTION("ge", builtin_ge, &go_any, &go_any),
    };
    return (FunctionTable)FUNCTION_TABLE(functions);
}
