/* Go's built-in functions for logic, containers and printing. */
#include "template/engine/evaluator.h"
#include "template/engine/format.h"

static Value first_with_truth(const Call *call, bool truth)
{
    size_t i = 0;
    while (i + 1 < call->count && value_truth(call->args[i]) != truth)
        i++;
    return call->args[i];
}

Value builtin_and(Call *call)
{
    return first_with_truth(call, false);
}

Value builtin_or(Call *call)
{
    return first_with_truth(call, true);
}

static Value builtin_not(Call *call)
{
    return value_bool(!value_truth(call->args[0]));
}

static bool is_sequence(Value v)
{
    return v.kind == VALUE_STRING || v.kind == VALUE_BYTES || v.kind == VALUE_LIST;
}

static Value builtin_len(Call *call)
{
    Value v = call->args[0];
    if (v.kind == VALUE_NIL)
        return call_fail(call, "len of nil pointer");
    if (v.kind != VALUE_MAP && !is_sequence(v))
        return call_fail(call, "len of type %s", v.type->name);
    return value_int(v.kind == VALUE_MAP ? v.as.map->len : v.len);
}

/* An index below `limit`. */
static bool read_index(Call *call, Value index, size_t limit, size_t *out)
{
    if (index.kind == VALUE_NIL)
        call_fail(call, "cannot index slice/array with nil");
    else if (index.kind != VALUE_INT && index.kind != VALUE_UINT)
        call_fail(call, "cannot index slice/array with type %s", index.type->name);
    else if (index.as.u >= limit)
        call_fail(call, "index out of range: %lld", (long long)index.as.i);
    *out = (size_t)index.as.u;
    return !call->failed;
}

static Value index_map(Call *call, Value map, Value key)
{
    if (key.kind == VALUE_NIL)
        return call_fail(call, "value is nil; should be of type string");
    if (key.type != &go_string)
        return call_fail(call, "value has type %s; should be string", key.type->name);
    Value found;
    if (call_map_get(call, map, value_str(key), &found))
        return found;
    Value zero = value_zero(call->arena, map.type->element ? map.type->element : &go_any);
    zero.lineage = found.lineage;
    return zero;
}

static Value builtin_index(Call *call)
{
    Value item = call->args[0];
    if (item.kind == VALUE_NIL)
        return call_fail(call, "index of untyped nil");
    for (size_t i = 1; i < call->count && !call->failed; i++) {
        size_t index;
        if (item.kind == VALUE_OBJECT && item.type->resolve)
            item = item.type->resolve(call->arena, item);
        if (item.kind == VALUE_NIL)
            return call_fail(call, "index of nil pointer");
        if (item.kind == VALUE_MAP)
            item = index_map(call, item, call->args[i]);
        else if (!is_sequence(item))
            return call_fail(call, "can't index item of type %s", item.type->name);
        else if (read_index(call, call->args[i], item.len, &index))
            item = eval_read_item(call->evaluator, &item, index);
    }
    return item;
}

static Value builtin_slice(Call *call)
{
    Value item = call->args[0];
    if (item.kind == VALUE_NIL)
        return call_fail(call, "slice of untyped nil");
    if (call->count > 4)
        return call_fail(call, "too many slice indexes: %zu", call->count - 1);
    if (!is_sequence(item))
        return call_fail(call, "can't slice item of type %s", item.type->name);
    if (item.kind == VALUE_STRING && call->count == 4)
        return call_fail(call, "cannot 3-index slice a string");
    size_t bounds[3] = {0, item.len, item.len};
    for (size_t i = 1; i < call->count; i++)
        if (!read_index(call, call->args[i], item.len + 1ul, &bounds[i - 1]))
            return value_nil();
    for (size_t i = 0; i < 2; i++)
        if (bounds[i] > bounds[i + 1])
            return call_fail(call, "invalid slice index: %zu > %zu", bounds[i], bounds[i + 1]);
    if (bounds[0] > 0 && item.kind == VALUE_LIST)
        item.as.items += bounds[0];
    else if (bounds[0] > 0)
        item.as.text += bounds[0];
    item.len = (uint32_t)(bounds[1] - bounds[0]);
    item.lineage = NULL;
    return item;
}

/* No value here is a Go function. */
static Value builtin_call(Call *call)
{
    if (call->args[0].kind == VALUE_NIL)
        return call_fail(call, "call of nil");
    return call_fail(call, "non-function of type %s", call->args[0].type->name);
}

static Value builtin_print(Call *call)
{
    return value_string(format_sprint(call->arena, call->args, call->count));
}

static Value builtin_println(Call *call)
{
    return value_string(format_sprintln(call->arena, call->args, call->count));
}

static Value builtin_printf(Call *call)
{
    return value_string(
        format_sprintf(call->arena, value_str(call->args[0]), call->args + 1, call->count - 1));
}

FunctionTable builtin_functions(void)
{
    static const Function functions[] = {
        VARIADIC("and", builtin_and, &go_any, &go_any),
        VARIADIC("or", builtin_or, &go_any, &go_any),
        FUNCTION("not", builtin_not, &go_any),
        FUNCTION("len", builtin_len, &go_any),
        VARIADIC("index", builtin_index, &go_any, &go_any),
        VARIADIC("slice", builtin_slice, &go_any, &go_any),
        VARIADIC("call", builtin_call, &go_any, &go_any),
        VARIADIC_THAT(TRAIT_PRINTS, "print", builtin_print, &go_any),
        VARIADIC_THAT(TRAIT_PRINTS, "println", builtin_println, &go_any),
        VARIADIC("printf", builtin_printf, &go_string, &go_any),
    };
    return (FunctionTable)FUNCTION_TABLE(functions);
}
