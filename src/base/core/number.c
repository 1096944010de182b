/* Numbers as text, as Go's strconv writes them. */
#include "base/core/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/core/effort.h"

void format_append_int(Buf *out, int64_t i)
{
    char digits[20];
    size_t at = sizeof digits;
    uint64_t rest = i < 0 ? -(uint64_t)i : (uint64_t)i;
    do
        digits[--at] = (char)('0' + rest % 10);
    while (rest /= 10);
    if (i < 0)
        buf_add_char(out, '-');
    buf_add(out, (Str){digits + at, sizeof digits - at});
}

/* A positive number as 0.DIGITS times ten to the `point`, without trailing zeros. */
typedef struct {
    char digits[800]; /* the longest exact expansion of a double has 767 */
    int count, point;
} Decimal;

static void read_decimal(Decimal *d, const char *scientific)
{
    d->count = 0;
    for (; *scientific != 'e'; scientific++)
        if (char_is_digit(*scientific))
            d->digits[d->count++] = *scientific;
    d->point = (int)strtol(scientific + 1, NULL, 10) + 1;
    while (d->count > 1 && d->digits[d->count - 1] == '0')
        d->count--;
}

/* libc works them out with long division. */
static void pay_for_digits(size_t count)
{
    if (count > 24)
        effort_spend(20 * count, "printing long numbers");
}

static void rounded_decimal(Decimal *d, double f, int significant)
{
    char text[sizeof d->digits + 16];
    pay_for_digits(MIN((size_t)significant, sizeof d->digits));
    snprintf(text, sizeof text, "%.*e", MIN(significant, (int)sizeof d->digits) - 1, f);
    read_decimal(d, text);
}

static void shortest_decimal(Decimal *d, double f, int bits)
{
    char text[40];
    /* Fifteen digits always survive a round trip, so a shorter answer shows as trailing zeros. */
    for (int significant = bits == 64 && isnormal(f) ? 15 : 1; significant <= 17; significant++) {
        snprintf(text, sizeof text, "%.*e", significant - 1, f);
        if (bits == 64 ? strtod(text, NULL) == f : strtof(text, NULL) == (float)f)
            break;
    }
    read_decimal(d, text);
}

static void append_scientific(Buf *out, const Decimal *d, char e)
{
    buf_add_char(out, d->digits[0]);
    if (d->count > 1) {
        buf_add_char(out, '.');
        buf_add(out, (Str){d->digits + 1, (size_t)d->count - 1});
    }
    buf_printf(out, "%c%+03d", e, d->point - 1);
}

static void append_positional(Buf *out, const Decimal *d)
{
    Str digits = {d->digits, (size_t)d->count};
    if (d->point <= 0) {
        buf_add(out, S("0."));
        buf_repeat(out, '0', (size_t)-d->point);
        buf_add(out, digits);
    } else if (d->point >= d->count) {
        buf_add(out, digits);
        buf_repeat(out, '0', (size_t)(d->point - d->count));
    } else {
        buf_add(out, str_slice(digits, 0, (size_t)d->point));
        buf_add_char(out, '.');
        buf_add(out, str_drop(digits, (size_t)d->point));
    }
}

static void append_general(Buf *out, double f, char verb, int precision, int bits)
{
    Decimal d;
    int exponent_from = 6;
    if (precision < 0) {
        shortest_decimal(&d, f, bits);
    } else {
        exponent_from = MAX(precision, 1);
        rounded_decimal(&d, f, exponent_from);
        if (exponent_from > d.count && d.count >= d.point)
            exponent_from = d.count;
    }
    bool general = verb == 'g' || verb == 'G';
    if (general ? d.point - 1 < -4 || d.point - 1 >= exponent_from : verb != 'f')
        append_scientific(out, &d, verb == 'G' || verb == 'E' ? 'E' : 'e');
    else
        append_positional(out, &d);
}

static void append_fixed(Buf *out, double f, char verb, int precision)
{
    size_t before = out->len;
    buf_printf(out, verb == 'f' ? "%.*f" : verb == 'e' ? "%.*e" : "%.*E", precision, f);
    pay_for_digits(out->len - before);
}

void format_append_float(Buf *out, double f, char verb, int precision, int bits)
{
    if (bits == 32)
        f = (float)f;
    if (!isfinite(f)) {
        buf_add_cstr(out, isnan(f) ? "NaN" : f > 0 ? "+Inf" : "-Inf");
        return;
    }
    if (signbit(f))
        buf_add_char(out, '-');
    f = fabs(f);
    if (precision < 0 && verb != 'e' && verb != 'E' && f < 1e6 && f == (double)(int64_t)f)
        format_append_int(out, (int64_t)f);
    else if (precision < 0 || verb == 'g' || verb == 'G')
        append_general(out, f, verb, precision, bits);
    else
        append_fixed(out, f, verb, precision);
}
