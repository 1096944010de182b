/* addf, subf, mulf and divf. Sprig computes them exactly, on the decimal digits that each float
 * prints as, so 0.1 + 0.2 is 0.3; only a quotient is rounded, to 16 places. */
#include <math.h>
#include <stdlib.h>

#include "template/sprig/family.h"

enum { QUOTIENT_PLACES = 16, OPERAND_STEPS = 100 };

/* The digits, lowest first and with no leading zeros, times ten to the `exponent`. */
typedef struct {
    unsigned char *digits;
    size_t len;
    int64_t exponent;
    bool negative;
} Decimal;

static unsigned digit_at(const Decimal *d, size_t index)
{
    return index < d->len ? d->digits[index] : 0;
}

static void drop_leading_zeros(Decimal *d)
{
    while (d->len > 0 && d->digits[d->len - 1] == 0)
        d->len--;
}

static Decimal from_float(Arena *a, double f)
{
    Buf text = {.arena = a};
    Str mantissa, exponent;

    format_append_float(&text, fabs(f), 'e', -1, 64);
    str_cut(buf_str(&text), 'e', &mantissa, &exponent);
    Decimal d = {.digits = arena_bytes(a, mantissa.len), .negative = f < 0};
    for (size_t i = mantissa.len; i-- > 0;)
        if (mantissa.ptr[i] != '.')
            d.digits[d.len++] = (unsigned char)(mantissa.ptr[i] - '0');
    d.exponent = funcs_parse_decimal(exponent) - ((int64_t)d.len - 1);
    drop_leading_zeros(&d);
    return d;
}

static double to_float(Arena *a, Decimal d)
{
    Buf text = {.arena = a};

    buf_add_cstr(&text, d.negative && d.len > 0 ? "-0" : "0");
    for (size_t i = d.len; i-- > 0;)
        buf_add_char(&text, (char)('0' + d.digits[i]));
    buf_printf(&text, "e%jd", (intmax_t)d.exponent);
    return strtod(buf_cstr(&text), NULL);
}

/* A copy with an exponent that is no larger, and room for one more digit. */
static Decimal rescale(Call *call, Decimal d, int64_t exponent)
{
    size_t zeros = (size_t)(d.exponent - exponent);
    Decimal scaled = {arena_alloc(call->arena, zeros + d.len + 1, 1), zeros + d.len, exponent,
                      d.negative};

    call_spend(call, scaled.len);
    memcpy(scaled.digits + zeros, d.digits, d.len);
    drop_leading_zeros(&scaled);
    return scaled;
}

/* These three work on the digits alone. */
static bool is_smaller(const Decimal *a, const Decimal *b)
{
    for (size_t i = MAX(a->len, b->len); i-- > 0;)
        if (digit_at(a, i) != digit_at(b, i))
            return digit_at(a, i) < digit_at(b, i);
    return false;
}

/* `a` is no smaller than `b`, and has room for a carry. */
static void add_digits(Decimal *a, const Decimal *b, int sign)
{
    int carry = 0;

    for (size_t i = 0; i < a->len; i++) {
        int sum = a->digits[i] + sign * (int)digit_at(b, i) + carry;
        carry = sum < 0 ? -1 : sum / 10;
        a->digits[i] = (unsigned char)(sum - 10 * carry);
    }
    if (carry > 0)
        a->digits[a->len++] = 1;
    drop_leading_zeros(a);
}

static void shift_in(Decimal *d, unsigned digit)
{
    memmove(d->digits + 1, d->digits, d->len++);
    d->digits[0] = (unsigned char)digit;
    drop_leading_zeros(d);
}

static Decimal sum(Call *call, Decimal a, Decimal b)
{
    int64_t exponent = MIN(a.exponent, b.exponent);

    a = rescale(call, a, exponent);
    b = rescale(call, b, exponent);
    Decimal *larger = is_smaller(&a, &b) ? &b : &a;
    add_digits(larger, larger == &a ? &b : &a, a.negative == b.negative ? 1 : -1);
    return *larger;
}

static Decimal difference(Call *call, Decimal a, Decimal b)
{
    b.negative = !b.negative;
    return sum(call, a, b);
}

static Decimal product(Call *call, Decimal a, Decimal b)
{
    Decimal result = {arena_alloc(call->arena, a.len + b.len + 1, 1), a.len + b.len,
                      a.exponent + b.exponent, a.negative != b.negative};

    call_spend(call, a.len * b.len);
    for (size_t i = 0; i < a.len; i++) {
        unsigned carry = 0;
        for (size_t j = 0; j <= b.len; j++, carry /= 10) {
            carry += result.digits[i + j] + a.digits[i] * digit_at(&b, j);
            result.digits[i + j] = (unsigned char)(carry % 10);
        }
    }
    drop_leading_zeros(&result);
    return result;
}

/* Long division to one place more than is kept, which decides the rounding. */
static Decimal quotient(Call *call, Decimal a, Decimal b)
{
    if (b.len == 0) {
        call_fail(call, "decimal division by 0");
        return a;
    }
    a.exponent += QUOTIENT_PLACES + 1;
    int64_t exponent = MIN(a.exponent, b.exponent);
    a = rescale(call, a, exponent);
    b = rescale(call, b, exponent);
    call_spend(call, a.len * b.len);

    Decimal remainder = {.digits = arena_bytes(call->arena, b.len + 2)};
    for (size_t i = a.len; i-- > 0;) {
        shift_in(&remainder, a.digits[i]);
        for (a.digits[i] = 0; !is_smaller(&remainder, &b); a.digits[i]++)
            add_digits(&remainder, &b, -1);
    }
    Decimal kept = {a.digits + 1, a.len - (a.len > 0), -QUOTIENT_PLACES, a.negative != b.negative};
    Decimal rounding = {(unsigned char[]){digit_at(&a, 0) >= 5}, 1, kept.exponent, kept.negative};
    return sum(call, kept, rounding);
}

static Value fold(Call *call, double first, size_t from,
                  Decimal (*combine)(Call *, Decimal, Decimal))
{
    Decimal result = {0};

    for (size_t i = from; i <= call->count && !call->failed; i++) {
        double next = i == from ? first : funcs_to_float(call->arena, call->args[i - 1]);
        if (!isfinite(next))
            return call_fail(call, "Cannot create a Decimal from %s",
                             str_cstr(call->arena, format_value(call->arena, value_float(next))));
        call_spend(call, OPERAND_STEPS);
        Decimal operand = from_float(call->arena, next);
        result = i == from ? operand : combine(call, result, operand);
    }
    return call->failed ? value_nil() : value_float(to_float(call->arena, result));
}

static Value add(Call *call)
{
    return fold(call, 0, 0, sum);
}

static Value add_one(Call *call)
{
    return fold(call, 1, 0, sum);
}

static Value subtract(Call *call)
{
    return fold(call, funcs_to_float(call->arena, call->args[0]), 1, difference);
}

static Value multiply(Call *call)
{
    return fold(call, 1, 0, product);
}

static Value divide(Call *call)
{
    return fold(call, funcs_to_float(call->arena, call->args[0]), 1, quotient);
}

static const Function functions[] = {
    FUNCTION("add1f", add_one, &go_any),          VARIADIC("addf", add, &go_any),
    VARIADIC("divf", divide, &go_any, &go_any),   VARIADIC("mulf", multiply, &go_any, &go_any),
    VARIADIC("subf", subtract, &go_any, &go_any),
};

const FunctionTable funcs_decimal = FUNCTION_TABLE(functions);
