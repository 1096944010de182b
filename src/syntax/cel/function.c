/* Chooses among the overloads of a call, by the types that its arguments turn out to have. */
#include "syntax/cel/function.h"

static char letter_of(CelValue v)
{
    static const char letters[CEL_UNKNOWN + 1] = {
        [CEL_BOOL] = 'b',      [CEL_INT] = 'i',      [CEL_UINT] = 'u',    [CEL_DOUBLE] = 'd',
        [CEL_STRING] = 's',    [CEL_BYTES] = 'y',    [CEL_LIST] = 'l',    [CEL_MAP] = 'm',
        [CEL_TIMESTAMP] = 't', [CEL_DURATION] = 'p', [CEL_OPTIONAL] = 'o'};
    return v.kind == CEL_OPAQUE ? v.opaque.type->letter : letters[v.kind];
}

char cel_parameter(const CelFunction *function, size_t index)
{
    bool is_after_dot = index > 0 && function->signature[1] == '.';
    return function->signature[index + is_after_dot];
}

static bool takes(char wanted, CelValue v)
{
    if (wanted == '?')
        return true;
    if (wanted == '*')
        return !cel_is_fault(v);
    return letter_of(v) == (wanted == 'k' ? 'l' : wanted);
}

static bool fits(const CelFunction *function, const CelValue *args, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!takes(cel_parameter(function, i), args[i]))
            return false;
    return true;
}

static CelValue invoke(CelRun *run, const CelFunction *function, const CelValue *args, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char wanted = cel_parameter(function, i);
        if (wanted == 'l' && args[i].list->why_open.len)
            return cel_unknown(args[i].list->why_open);
        if (wanted == 'l')
            cel_spend(run, args[i].list->len);
        else if (wanted == 's' || wanted == 'y')
            cel_spend_on_text(run, args[i].text.len);
    }
    if (!cel_spend(run, 1))
        return cel_over_budget();
    return function->call(&(CelCall){run, run->arena, args, count, function->variant});
}

CelValue cel_call(CelRun *run, const CelOverloads *overloads, const CelValue *args, size_t count)
{
    VEC_EACH (function, overloads)
        if (fits(*function, args, count))
            return invoke(run, *function, args, count);
    for (size_t i = 0; i < count; i++)
        if (cel_is_fault(args[i]))
            return args[i];
    return cel_no_overload();
}
