/* Reads a time by a layout. */
#include "syntax/time/datetime.h"
#include "syntax/time/layout.h"

typedef struct {
    Str layout, text; /* what is left of each */
    int64_t
        numbers[LAYOUT_SECOND + 1]; /* by LayoutKind; a month, day or year day is -1 until read */
    int32_t nanos;
    char half_day; /* 'a', 'p' or 0 */
    bool is_utc, has_offset;
    ZoneOffset offset;
} Parser;

static bool accept(Parser *p, Str prefix)
{
    return str_take_prefix(&p->text, prefix);
}

static bool take_digits(Parser *p, size_t least, size_t most, int64_t *out)
{
    size_t len = str_leading_digits(str_slice(p->text, 0, most));

    if (len < least || !str_to_i64(str_slice(p->text, 0, len), out))
        return false;
    p->text = str_drop(p->text, len);
    return true;
}

static size_t fraction_digits(Str s)
{
    return str_starts(s, S(".")) || str_starts(s, S(",")) ? str_leading_digits(str_drop(s, 1)) : 0;
}

static void take_fraction(Parser *p, size_t digits)
{
    if (digits == 0)
        return;
    p->nanos = 0;
    for (size_t i = 0; i < 9; i++)
        p->nanos = p->nanos * 10 + (i < digits ? p->text.ptr[1 + i] - '0' : 0);
    p->text = str_drop(p->text, 1 + digits);
}

static bool fraction_comes_next(Str layout)
{
    LayoutField field;

    while (layout_next(&layout, &field))
        if (field.kind != LAYOUT_LITERAL)
            return field.kind == LAYOUT_FRACTION;
    return false;
}

static bool read_number(Parser *p, LayoutField field)
{
    bool is_padded = field.text.ptr[0] == '_';
    bool is_fixed = !is_padded && field.kind != LAYOUT_HOUR;
    int64_t n;

    for (size_t i = 1; is_padded && i < field.text.len; i++)
        accept(p, S(" "));
    if (!take_digits(p, is_fixed ? field.text.len : 1, MAX(field.text.len, 2), &n))
        return false;
    p->numbers[field.kind] = n;
    if (field.kind == LAYOUT_SHORT_YEAR)
        p->numbers[LAYOUT_YEAR] = n + (n >= 69 ? 1900 : 2000);
    if (field.kind == LAYOUT_HOUR12)
        p->numbers[LAYOUT_HOUR] = n;
    if (field.kind == LAYOUT_SECOND && !fraction_comes_next(p->layout))
        take_fraction(p, fraction_digits(p->text));
    return true;
}

/* The name's index, or -1. */
static int read_name(Parser *p, const char *const *names, int count, Str form)
{
    for (int i = 0; i < count; i++) {
        Str name = str_slice(str_from(names[i]), 0, form.len == 3 ? 3 : STR_NONE);
        if (str_eq_nocase(str_slice(p->text, 0, name.len), name)) {
            p->text = str_drop(p->text, name.len);
            return i;
        }
    }
    return -1;
}

static bool read_offset(Parser *p, Str form)
{
    size_t colons = str_count_char(form, ':'), parts = (form.len - 1 - colons) / 2;
    int64_t seconds = 0, n;

    if (form.ptr[0] == 'Z' && accept(p, S("Z")))
        return p->is_utc = true;
    bool negative = accept(p, S("-"));
    if (!negative && !accept(p, S("+")))
        return false;
    for (size_t i = 0; i < 3; i++) {
        n = 0;
        if (i < parts && ((i > 0 && colons && !accept(p, S(":"))) || !take_digits(p, 2, 2, &n)))
            return false;
        if (n > (i == 0 ? 24 : 60))
            return false;
        seconds = seconds * 60 + n;
    }
    p->offset.seconds = (int32_t)(negative ? -seconds : seconds);
    return p->has_offset = true;
}

static size_t signed_hours_length(Str s)
{
    size_t digits = str_leading_digits(str_drop(s, 1));
    uint64_t hours;

    bool has_sign = str_starts(s, S("+")) || str_starts(s, S("-"));
    return has_sign && str_to_u64(str_slice(s, 1, 1 + digits), &hours) && hours <= 23 ? 1 + digits
                                                                                      : 0;
}

/* What looks like an abbreviation: three capitals, up to five ending in T, GMT+2 or +02. */
static size_t zone_name_length(Str s)
{
    size_t len = 0;

    if (STR_IN(str_slice(s, 0, 4), "ChST", "MeST", "WITA"))
        return 4;
    if (str_starts(s, S("GMT")))
        return 3 + signed_hours_length(str_drop(s, 3));
    while (len < s.len && s.ptr[len] >= 'A' && s.ptr[len] <= 'Z')
        len++;
    if (len == 0 && s.len >= 3)
        return signed_hours_length(s);
    return len == 3 || ((len == 4 || len == 5) && s.ptr[len - 1] == 'T') ? len : 0;
}

static bool read_literal(Parser *p, Str literal)
{
    if (!str_is(literal, " "))
        return accept(p, literal);
    if (p->text.len > 0 && p->text.ptr[0] != ' ')
        return false;
    while (accept(p, S(" ")))
        ;
    while (str_starts(p->layout, S(" ")))
        p->layout = str_drop(p->layout, 1);
    return true;
}

static bool read_field(Parser *p, LayoutField field)
{
    size_t digits = field.kind == LAYOUT_FRACTION ? fraction_digits(p->text) : 0;
    Str word = str_slice(p->text, 0, 2);

    switch (field.kind) {
    case LAYOUT_LITERAL:
        return read_literal(p, field.text);
    case LAYOUT_MONTH_NAME:
        return (p->numbers[LAYOUT_MONTH] = 1 + read_name(p, datetime_month_names, 12, field.text));
    case LAYOUT_WEEKDAY_NAME:
        return read_name(p, datetime_weekday_names, 7, field.text) >= 0;
    case LAYOUT_FRACTION:
        take_fraction(p, field.text.ptr[1] == '9' ? digits : MIN(digits, field.text.len - 1));
        return field.text.ptr[1] == '9' || digits >= field.text.len - 1;
    case LAYOUT_HALF_DAY:
        if (!str_eq(word, field.text) && !str_is(word, field.text.ptr[0] == 'P' ? "AM" : "am"))
            return false;
        p->half_day = char_lower(word.ptr[0]);
        return accept(p, word);
    case LAYOUT_ZONE_NAME:
        if (accept(p, S("UTC")))
            return p->is_utc = true;
        p->offset.abbreviation = str_slice(p->text, 0, zone_name_length(p->text));
        return p->offset.abbreviation.len > 0 && accept(p, p->offset.abbreviation);
    case LAYOUT_ZONE_OFFSET:
        return read_offset(p, field.text);
    default:
        return read_number(p, field);
    }
}

static const char *resolve_date(const int64_t *n, Civil *civil)
{
    civil->year = n[LAYOUT_YEAR];
    civil->month = n[LAYOUT_MONTH] < 0 ? 1 : n[LAYOUT_MONTH];
    civil->day = n[LAYOUT_DAY] < 0 ? 1 : n[LAYOUT_DAY];
    if (n[LAYOUT_YEAR_DAY] >= 0) {
        Civil day = {.year = civil->year, .month = 1, .day = n[LAYOUT_YEAR_DAY]};
        day = datetime_civil(datetime_from_civil(&day, 0, &zone_utc));
        if (day.year != civil->year)
            return "day-of-year out of range";
        if ((n[LAYOUT_MONTH] >= 0 && day.month != civil->month) ||
            (n[LAYOUT_DAY] >= 0 && day.day != civil->day))
            return "day-of-year does not match the date";
        *civil = day;
    }
    if (civil->month < 1 || civil->month > 12)
        return "month out of range";
    if (civil->day < 1 || civil->day > datetime_days_in_month(civil->year, civil->month))
        return "day out of range";
    return NULL;
}

static const char *resolve_clock(const Parser *p, Civil *civil)
{
    civil->hour = p->numbers[LAYOUT_HOUR];
    civil->minute = p->numbers[LAYOUT_MINUTE];
    civil->second = p->numbers[LAYOUT_SECOND];
    if (civil->hour > 23 || p->numbers[LAYOUT_HOUR12] > 12)
        return "hour out of range";
    if (p->half_day == 'p' && civil->hour < 12)
        civil->hour += 12;
    else if (p->half_day == 'a' && civil->hour == 12)
        civil->hour = 0;
    return civil->minute > 59   ? "minute out of range"
           : civil->second > 59 ? "second out of range"
                                : NULL;
}

/* The time stays in `zone` if what the text says agrees with it. */
static Time place_in_zone(const Parser *p, const Civil *civil, const Zone *zone)
{
    Str name = p->offset.abbreviation;
    int64_t hours;

    if (p->is_utc)
        return datetime_from_civil(civil, p->nanos, &zone_utc);
    Zone named = {.name = name, .fixed = p->offset};
    Time time = datetime_from_civil(civil, p->nanos, p->has_offset ? &named : zone);
    ZoneOffset own = zone_offset_at(zone, time.seconds);
    if ((!p->has_offset || own.seconds == p->offset.seconds) &&
        (name.len == 0 || str_eq(own.abbreviation, name))) {
        time.zone = *zone;
        return time;
    }
    time = datetime_from_civil(civil, p->nanos, &named);
    if (!p->has_offset && str_starts(name, S("GMT")) && str_to_i64(str_drop(name, 3), &hours))
        time.zone.fixed.seconds = (int32_t)hours * 3600;
    return time;
}

static const char *read_all(Parser *p, Civil *civil)
{
    LayoutField field;

    while (layout_next(&p->layout, &field))
        if (!read_field(p, field))
            return "the text does not follow the layout";
    if (p->text.len > 0)
        return "extra text";
    const char *problem = resolve_date(p->numbers, civil);
    return problem ? problem : resolve_clock(p, civil);
}

bool datetime_parse(Str layout, Str text, const Zone *zone, Time *out, const char **problem)
{
    Parser p = {.layout = layout,
                .text = text,
                .numbers = {[LAYOUT_MONTH] = -1, [LAYOUT_DAY] = -1, [LAYOUT_YEAR_DAY] = -1}};
    Civil civil = {0};
    const char *fault = read_all(&p, &civil);

    if (!fault)
        *out = place_in_zone(&p, &civil, zone);
    else if (problem)
        *problem = fault;
    return !fault;
}
