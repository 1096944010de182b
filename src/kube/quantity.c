/* quantity = [sign] digits ["." digits] [Ki..Ei | n u m k M G T P E | (e|E) integer] */
#include "kube/quantity.h"

#include <stdio.h>

__extension__ typedef __int128 Wide;

#define BILLION 1000000000
#define MOST ((Wide)1 << 123)
/* Digits past this cannot be multiplied by 2^60 in a Wide. */
#define MANTISSA_MOST ((Wide)1 << 62)

typedef struct {
    Wide mantissa;
    int64_t exponent; /* of ten */
    int shift;        /* of two */
} Number;

static Str read_digits(Str text, Number *n)
{
    bool fraction = false;
    size_t i = 0;
    for (; i < text.len; i++) {
        if (text.ptr[i] == '.' && !fraction) {
            fraction = true;
        } else if (!char_is_digit(text.ptr[i])) {
            break;
        } else if (n->mantissa < MANTISSA_MOST) {
            n->mantissa = n->mantissa * 10 + (text.ptr[i] - '0');
            n->exponent -= fraction;
        } else {
            n->exponent += !fraction;
        }
    }
    return str_drop(text, i);
}

static bool read_suffix(Str suffix, Number *n)
{
    if (suffix.len == 0)
        return true;
    size_t decimal = str_find_char(S("num kMGTPE"), suffix.ptr[0]);
    if (suffix.len == 1 && decimal != STR_NONE && suffix.ptr[0] != ' ') {
        n->exponent += 3 * ((int)decimal - 3);
        return true;
    }
    size_t binary = str_find_char(S("KMGTPE"), suffix.ptr[0]);
    if (suffix.len == 2 && binary != STR_NONE && suffix.ptr[1] == 'i') {
        n->shift = 10 * ((int)binary + 1);
        return true;
    }
    int64_t exponent;
    if (char_lower(suffix.ptr[0]) != 'e' || !str_to_i64(str_drop(suffix, 1), &exponent))
        return false;
    n->exponent += MAX(MIN(exponent, INT32_MAX), INT32_MIN);
    return true;
}

static Wide to_nanos(Number n)
{
    Wide value = MIN(n.mantissa << n.shift, MOST);
    int64_t exponent = n.exponent + 9;
    for (; exponent > 0 && value > 0 && value < MOST; exponent--)
        value *= 10;
    for (; exponent < 0 && value > 1; exponent++)
        value = (value + 9) / 10;
    return MIN(value, MOST);
}

static bool quantity_parse(Str text, Quantity *out)
{
    if (text.len == 0)
        return false;
    bool negative = text.ptr[0] == '-';
    Number n = {0};
    /* Kubernetes reads a bare suffix, or a bare point, as zero. */
    if (!read_suffix(read_digits(str_drop(text, negative || text.ptr[0] == '+'), &n), &n))
        return false;
    out->nanos = negative ? -to_nanos(n) : to_nanos(n);
    return true;
}

bool node_quantity(const Node *n, Quantity *out)
{
    int64_t whole;
    double real;
    if (node_is_string(n))
        return quantity_parse(str_trim(node_text(n)), out);
    if (node_int(n, &whole)) {
        out->nanos = (Wide)whole * BILLION;
        return true;
    }
    if (!node_float(n, &real))
        return false;
    char text[32];
    snprintf(text, sizeof text, "%.15g", real);
    return quantity_parse(str_from(text), out);
}

Quantity quantity_of_whole(int64_t count)
{
    return (Quantity){(Wide)count * BILLION};
}

bool quantity_is_whole(Quantity q)
{
    return q.nanos % BILLION == 0;
}

static int64_t in_units(Quantity q, int64_t unit)
{
    Wide value = q.nanos / unit + (q.nanos % unit > 0);
    return (int64_t)MAX(MIN(value, INT64_MAX), INT64_MIN);
}

int64_t quantity_milli(Quantity q)
{
    return in_units(q, BILLION / 1000);
}
