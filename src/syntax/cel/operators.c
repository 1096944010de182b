/* Arithmetic, relations, `in` and `size`. Whole numbers never wrap: an overflow is an error. */
#include "base/core/utf8.h"
#include "syntax/cel/function.h"

__extension__ typedef __int128 Wide;

static CelValue overflow(void)
{
    return cel_error(S("integer overflow"));
}

static Wide widen(CelValue v)
{
    return v.kind == CEL_UINT ? (Wide)v.natural : (Wide)v.integer;
}

/* Of two ints, two uints or two durations. */
static CelValue calculate_whole(int operation, CelValue a, CelValue b)
{
    Wide left = widen(a), right = widen(b), result;
    if (operation == '+') {
        result = left + right;
    } else if (operation == '-') {
        result = left - right;
    } else if (operation == '*') {
        uint64_t product;
        if (a.kind == CEL_UINT && __builtin_mul_overflow(a.natural, b.natural, &product))
            return overflow();
        result = left * right;
    } else if (right == 0) {
        return cel_error(operation == '/' ? S("division by zero") : S("modulus by zero"));
    } else if (left == INT64_MIN && right == -1) {
        return overflow();
    } else {
        result = operation == '/' ? left / right : left % right;
    }
    if (a.kind == CEL_UINT)
        return result < 0 || result > UINT64_MAX ? overflow() : cel_uint((uint64_t)result);
    if (result < INT64_MIN || result > INT64_MAX)
        return overflow();
    return (CelValue){a.kind, .integer = (int64_t)result};
}

static CelValue whole_arithmetic(const CelCall *call)
{
    return calculate_whole(call->variant, call->args[0], call->args[1]);
}

static CelValue real_arithmetic(const CelCall *call)
{
    double left = call->args[0].real, right = call->args[1].real;
    switch (call->variant) {
    case '+':
        return cel_double(left + right);
    case '-':
        return cel_double(left - right);
    case '*':
        return cel_double(left * right);
    default:
        return cel_double(left / right);
    }
}

CelValue cel_add_numbers(CelValue a, CelValue b)
{
    if (cel_is_fault(a) || cel_is_fault(b))
        return cel_is_fault(a) ? a : b;
    if (a.kind != b.kind || !(cel_is_number(a) || a.kind == CEL_DURATION))
        return cel_no_overload();
    return a.kind == CEL_DOUBLE ? cel_double(a.real + b.real) : calculate_whole('+', a, b);
}

static CelValue negate(const CelCall *call)
{
    CelValue v = call->args[0];
    if (v.kind == CEL_BOOL)
        return cel_bool(!v.truth);
    if (v.kind == CEL_DOUBLE)
        return cel_double(-v.real);
    return calculate_whole('-', cel_int(0), v);
}

static CelValue concatenate(const CelCall *call)
{
    return (CelValue){call->args[0].kind,
                      .text = str_concat(call->arena, call->args[0].text, call->args[1].text)};
}

static CelValue equals(const CelCall *call)
{
    CelValue same = cel_equal(call->run, call->args[0], call->args[1]);
    return cel_is_fault(same) ? same : cel_bool(same.truth == call->variant);
}

static CelValue relation_holds(CelRelation relation, int64_t order)
{
    switch (relation) {
    case CEL_LESS:
        return cel_bool(order < 0);
    case CEL_AT_MOST:
        return cel_bool(order <= 0);
    case CEL_GREATER:
        return cel_bool(order > 0);
    case CEL_AT_LEAST:
        return cel_bool(order >= 0);
    case CEL_THREE_WAY:
        break;
    }
    return cel_int((order > 0) - (order < 0));
}

static CelValue relate(const CelCall *call)
{
    CelValue order = cel_order(call->run, call->args[0], call->args[1]);
    if (order.kind == CEL_NULL)
        return cel_error(S("NaN values cannot be ordered"));
    return cel_is_fault(order) ? order : relation_holds((CelRelation)call->variant, order.integer);
}

CelValue cel_compare_opaque(const CelCall *call)
{
    const CelValue *args = call->args;
    return relation_holds((CelRelation)call->variant,
                          args[0].opaque.type->compare(args[0].opaque.data, args[1].opaque.data));
}

static CelValue in_list(const CelCall *call)
{
    return cel_list_contains(call->run, call->args[1].list, call->args[0]);
}

static CelValue in_map(const CelCall *call)
{
    return cel_access(call->run, call->args[1], call->args[0], CEL_TEST);
}

static CelValue size(const CelCall *call)
{
    CelValue v = call->args[0];
    if (v.kind == CEL_STRING)
        return cel_int((int64_t)utf8_length(v.text));
    if (v.kind == CEL_BYTES)
        return cel_int((int64_t)v.text.len);
    if (cel_why_uncounted(v).len)
        return cel_unknown(cel_why_uncounted(v));
    return cel_int((int64_t)(v.kind == CEL_LIST ? v.list->len : v.map->entries.len));
}

/* clang-format off */
const CelFunction cel_operators[] = {
    {"==", "**", equals, true},         {"!=", "**", equals, false},
    {"<", "**", relate, CEL_LESS},      {"<=", "**", relate, CEL_AT_MOST},
    {">", "**", relate, CEL_GREATER},   {">=", "**", relate, CEL_AT_LEAST},
    {"in", "*k", in_list},              {"in", "*m", in_map},
    {"!", "b", negate},                 {"-", "i", negate},                 {"-", "d", negate},
    {"+", "ii", whole_arithmetic, '+'}, {"+", "uu", whole_arithmetic, '+'}, {"+", "dd", real_arithmetic, '+'},
    {"-", "ii", whole_arithmetic, '-'}, {"-", "uu", whole_arithmetic, '-'}, {"-", "dd", real_arithmetic, '-'},
    {"*", "ii", whole_arithmetic, '*'}, {"*", "uu", whole_arithmetic, '*'}, {"*", "dd", real_arithmetic, '*'},
    {"/", "ii", whole_arithmetic, '/'}, {"/", "uu", whole_arithmetic, '/'}, {"/", "dd", real_arithmetic, '/'},
    {"%", "ii", whole_arithmetic, '%'}, {"%", "uu", whole_arithmetic, '%'},
    {"+", "pp", whole_arithmetic, '+'}, {"-", "pp", whole_arithmetic, '-'},
    {"+", "ss", concatenate},           {"+", "yy", concatenate},
    {"size", "s", size},  {"size", "y", size},  {"size", "k", size},  {"size", "m", size},
    {"size", "s.", size}, {"size", "y.", size}, {"size", "k.", size}, {"size", "m.", size},
    {0},
};
/* clang-format on */
