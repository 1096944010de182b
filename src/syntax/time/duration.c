/* Durations as text. */
#include "base/core/buf.h"
#include "syntax/time/datetime.h"

#define MICRO UINT64_C(1000)
#define MILLI (1000 * MICRO)
#define SECOND (1000 * MILLI)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)
#define LARGEST (UINT64_C(1) << 63)

static const struct {
    const char *name;
    uint64_t nanos;
} units[] = {
    {"ns", 1},     {"us", MICRO}, {"\xC2\xB5s", MICRO}, {"\xCE\xBCs", MICRO},
    {"ms", MILLI}, {"s", SECOND}, {"m", MINUTE},        {"h", HOUR},
};

static Str take_run(Str *rest, bool digits)
{
    size_t len = 0;

    while (len < rest->len && char_is_digit(rest->ptr[len]) == digits && rest->ptr[len] != '.')
        len++;
    Str run = str_slice(*rest, 0, len);
    *rest = str_drop(*rest, len);
    return run;
}

static uint64_t fraction_of(Str digits, uint64_t unit)
{
    uint64_t numerator = 0;
    double scale = 1;

    for (size_t i = 0; i < digits.len && numerator < LARGEST / 10; i++) {
        numerator = numerator * 10 + (uint64_t)(digits.ptr[i] - '0');
        scale *= 10;
    }
    return (uint64_t)((double)numerator * ((double)unit / scale));
}

/* Adds one number with its unit to `*total`. */
static const char *take_part(Str *rest, uint64_t *total)
{
    Str whole = take_run(rest, true), fraction = {0};
    uint64_t count = 0;

    if (str_take_prefix(rest, S(".")))
        fraction = take_run(rest, true);
    if (whole.len + fraction.len == 0 || (whole.len > 0 && !str_to_u64(whole, &count)))
        return "invalid duration";
    Str name = take_run(rest, false);
    for (size_t i = 0; i < COUNT(units); i++) {
        if (!str_is(name, units[i].name))
            continue;
        if (count > (LARGEST - *total) / units[i].nanos)
            return "invalid duration";
        *total += count * units[i].nanos + fraction_of(fraction, units[i].nanos);
        return *total > LARGEST ? "invalid duration" : NULL;
    }
    return name.len ? "unknown unit in duration" : "missing unit in duration";
}

bool duration_parse(Str text, int64_t *out, const char **problem)
{
    bool negative = str_starts(text, S("-"));
    uint64_t total = 0;

    text = str_drop_sign(text);
    *problem = NULL;
    if (!str_is(text, "0")) {
        do
            *problem = take_part(&text, &total);
        while (!*problem && text.len > 0);
    }
    if (total == LARGEST && !negative)
        *problem = "invalid duration";
    if (!*problem)
        *out = (int64_t)(negative ? -total : total);
    return !*problem;
}

static void write_decimal(Buf *out, uint64_t nanos, uint64_t unit, const char *name)
{
    buf_printf(out, "%ju%s", (uintmax_t)(nanos / unit), nanos % unit ? "." : "");
    while ((nanos %= unit) != 0) {
        unit /= 10;
        buf_add_char(out, (char)('0' + nanos / unit));
    }
    buf_add_cstr(out, name);
}

Str duration_format(Arena *a, int64_t nanos)
{
    uint64_t size = nanos < 0 ? -(uint64_t)nanos : (uint64_t)nanos;
    Buf out = {.arena = a};

    if (nanos < 0)
        buf_add_char(&out, '-');
    if (size >= HOUR)
        buf_printf(&out, "%juh", (uintmax_t)(size / HOUR));
    if (size >= MINUTE)
        buf_printf(&out, "%jum", (uintmax_t)(size % HOUR / MINUTE));
    if (size >= SECOND || size == 0)
        write_decimal(&out, size % MINUTE, SECOND, "s");
    else if (size >= MILLI)
        write_decimal(&out, size, MILLI, "ms");
    else if (size >= MICRO)
        write_decimal(&out, size, MICRO, "\xC2\xB5s");
    else
        write_decimal(&out, size, 1, "ns");
    return buf_str(&out);
}
