/* Integer arithmetic, which wraps as Go's does; rounding; and ranges of integers. */
#include <math.h>

#include "template/sprig/family.h"

static int64_t integer(const Call *call, size_t index)
{
    return funcs_to_int(call->args[index]);
}

static double real(const Call *call, size_t index)
{
    return funcs_to_float(call->arena, call->args[index]);
}

static int64_t wrapping_add(int64_t a, int64_t b)
{
    return (int64_t)((uint64_t)a + (uint64_t)b);
}

static Value add(Call *call)
{
    int64_t sum = 0;

    for (size_t i = 0; i < call->count; i++)
        sum = wrapping_add(sum, integer(call, i));
    return value_int64(sum);
}

static Value add_one(Call *call)
{
    return value_int64(wrapping_add(integer(call, 0), 1));
}

static Value subtract(Call *call)
{
    return value_int64((int64_t)((uint64_t)integer(call, 0) - (uint64_t)integer(call, 1)));
}

static Value multiply(Call *call)
{
    uint64_t product = 1;

    for (size_t i = 0; i < call->count; i++)
        product *= (uint64_t)integer(call, i);
    return value_int64((int64_t)product);
}

static Value divide_for(Call *call, bool remainder)
{
    int64_t a = integer(call, 0), b = integer(call, 1);

    if (b == 0)
        return call_fail(call, "runtime error: integer divide by zero");
    if (b == -1) /* the processor traps on INT64_MIN / -1 */
        return value_int64(remainder ? 0 : (int64_t)(0 - (uint64_t)a));
    return value_int64(remainder ? a % b : a / b);
}

static Value divide(Call *call)
{
    return divide_for(call, false);
}

static Value modulo(Call *call)
{
    return divide_for(call, true);
}

static Value extreme(const Call *call, bool largest)
{
    int64_t best = integer(call, 0);

    for (size_t i = 1; i < call->count; i++)
        if ((integer(call, i) > best) == largest)
            best = integer(call, i);
    return value_int64(best);
}

static Value maximum(Call *call)
{
    return extreme(call, true);
}

static Value minimum(Call *call)
{
    return extreme(call, false);
}

/* Go's math.Max on the arguments times `sign`: infinity beats NaN, which beats the rest. */
static Value extreme_float(const Call *call, double sign)
{
    double best = sign * real(call, 0);

    for (size_t i = 1; i < call->count && best != INFINITY; i++) {
        double next = sign * real(call, i);
        if (next == INFINITY || isnan(next) || next > best || (next == best && !signbit(next)))
            best = next;
    }
    return value_float(sign * best);
}

static Value maximum_float(Call *call)
{
    return extreme_float(call, 1);
}

static Value minimum_float(Call *call)
{
    return extreme_float(call, -1);
}

static Value round_up(Call *call)
{
    return value_float(ceil(real(call, 0)));
}

static Value round_down(Call *call)
{
    return value_float(floor(real(call, 0)));
}

/* By squaring, as Go does it, so that the last bit agrees. */
static double power_of_ten(int64_t exponent)
{
    double result = 1, square = 10;

    for (int64_t rest = exponent; rest != 0; rest /= 2, square *= square)
        if (rest % 2 != 0)
            result *= square;
    return exponent < 0 ? 1 / result : result;
}

static Value round_to(Call *call)
{
    double threshold = call->count > 2 ? call->args[2].as.f : 0.5;
    double scale = power_of_ten(arg_int(call, 1)), scaled = scale * real(call, 0);

    return value_float((scaled - trunc(scaled) >= threshold ? ceil(scaled) : floor(scaled)) /
                       scale);
}

static Value integer_range(Call *call, int64_t start, int64_t stop, int64_t step)
{
    if (step == 0 || start == stop || (stop < start) != (step < 0))
        return value_list(&go_int_list, NULL, 0);
    uint64_t span = (uint64_t)MAX(start, stop) - (uint64_t)MIN(start, stop);
    uint64_t count = (span - 1) / (step < 0 ? 0 - (uint64_t)step : (uint64_t)step) + 1;
    funcs_check_items(call, count);
    call_spend(call, count);
    Value *items = arena_bytes(call->arena, count * sizeof *items);
    for (size_t i = 0; i < count; i++, start = wrapping_add(start, step))
        items[i] = value_int(start);
    return value_list(&go_int_list, items, count);
}

static Value until(Call *call)
{
    return integer_range(call, 0, arg_int(call, 0), arg_int(call, 0) < 0 ? -1 : 1);
}

static Value until_step(Call *call)
{
    return integer_range(call, arg_int(call, 0), arg_int(call, 1), arg_int(call, 2));
}

/* seq LAST, seq FIRST LAST or seq FIRST STEP LAST, like the shell's. */
static Value sequence(Call *call)
{
    if (call->count == 0 || call->count > 3)
        return value_string(S(""));
    int64_t first = call->count > 1 ? arg_int(call, 0) : 1, last = arg_int(call, call->count - 1);
    int64_t direction = last < first ? -1 : 1;
    Value numbers = integer_range(call, first, wrapping_add(last, direction),
                                  call->count == 3 ? arg_int(call, 1) : direction);
    Str bracketed = format_value(call->arena, numbers);
    return value_string(str_slice(bracketed, 1, bracketed.len - 1));
}

static const Function functions[] = {
    VARIADIC("add", add, &go_any),
    FUNCTION("add1", add_one, &go_any),
    VARIADIC("biggest", maximum, &go_any, &go_any),
    FUNCTION("ceil", round_up, &go_any),
    FUNCTION("div", divide, &go_any, &go_any),
    FUNCTION("floor", round_down, &go_any),
    VARIADIC("max", maximum, &go_any, &go_any),
    VARIADIC("maxf", maximum_float, &go_any, &go_any),
    VARIADIC("min", minimum, &go_any, &go_any),
    VARIADIC("minf", minimum_float, &go_any, &go_any),
    FUNCTION("mod", modulo, &go_any, &go_any),
    VARIADIC("mul", multiply, &go_any, &go_any),
    VARIADIC("round", round_to, &go_any, &go_int, &go_float64),
    VARIADIC("seq", sequence, &go_int),
    FUNCTION("sub", subtract, &go_any, &go_any),
    FUNCTION("until", until, &go_int),
    FUNCTION("untilStep", until_step, &go_int, &go_int, &go_int),
};

const FunctionTable funcs_math = FUNCTION_TABLE(functions);
