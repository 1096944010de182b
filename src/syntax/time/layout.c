/* Splits layouts into fields, and writes times by them. */
#include "syntax/time/layout.h"

#include <stdlib.h>

#include "base/core/buf.h"
#include "syntax/time/datetime.h"

/* A spelling comes before any that it starts with. */
static const struct {
    const char *text;
    LayoutKind kind;
} spellings[] = {
    {"January", LAYOUT_MONTH_NAME},
    {"Jan", LAYOUT_MONTH_NAME},
    {"Monday", LAYOUT_WEEKDAY_NAME},
    {"Mon", LAYOUT_WEEKDAY_NAME},
    {"MST", LAYOUT_ZONE_NAME},
    {"01", LAYOUT_MONTH},
    {"02", LAYOUT_DAY},
    {"03", LAYOUT_HOUR12},
    {"04", LAYOUT_MINUTE},
    {"05", LAYOUT_SECOND},
    {"06", LAYOUT_SHORT_YEAR},
    {"002", LAYOUT_YEAR_DAY},
    {"15", LAYOUT_HOUR},
    {"1", LAYOUT_MONTH},
    {"2006", LAYOUT_YEAR},
    {"2", LAYOUT_DAY},
    {"_2", LAYOUT_DAY},
    {"__2", LAYOUT_YEAR_DAY},
    {"3", LAYOUT_HOUR12},
    {"4", LAYOUT_MINUTE},
    {"5", LAYOUT_SECOND},
    {"PM", LAYOUT_HALF_DAY},
    {"pm", LAYOUT_HALF_DAY},
};

static size_t zone_offset_length(Str s)
{
    static const char *const forms[] = {"070000", "07:00:00", "0700", "07:00", "07"};

    for (size_t i = 0; i < COUNT(forms) && (s.ptr[0] == '-' || s.ptr[0] == 'Z'); i++)
        if (str_starts(str_drop(s, 1), str_from(forms[i])))
            return 1 + strlen(forms[i]);
    return 0;
}

static size_t fraction_length(Str s)
{
    size_t len = 1;

    if (s.len < 2 || (s.ptr[0] != '.' && s.ptr[0] != ',') || (s.ptr[1] != '0' && s.ptr[1] != '9'))
        return 0;
    while (len < s.len && s.ptr[len] == s.ptr[1])
        len++;
    return len < s.len && char_is_digit(s.ptr[len]) ? 0 : len;
}

static LayoutField first_field(Str s)
{
    size_t len;

    if ((len = zone_offset_length(s)) > 0)
        return (LayoutField){LAYOUT_ZONE_OFFSET, str_slice(s, 0, len)};
    if ((len = fraction_length(s)) > 0)
        return (LayoutField){LAYOUT_FRACTION, str_slice(s, 0, len)};
    for (size_t i = 0; i < COUNT(spellings) && !str_starts(s, S("_2006")); i++) {
        Str text = str_from(spellings[i].text);
        if (!str_starts(s, text))
            continue;
        bool inside_word =
            STR_IN(text, "Jan", "Mon") && s.len > 3 && s.ptr[3] >= 'a' && s.ptr[3] <= 'z';
        if (!inside_word)
            return (LayoutField){spellings[i].kind, text};
    }
    return (LayoutField){LAYOUT_LITERAL, str_slice(s, 0, 1)};
}

bool layout_next(Str *rest, LayoutField *field)
{
    if (rest->len == 0)
        return false;
    *field = first_field(*rest);
    *rest = str_drop(*rest, field->text.len);
    return true;
}

static int64_t number_of(LayoutKind kind, const Civil *civil)
{
    switch (kind) {
    case LAYOUT_YEAR:
        return civil->year;
    case LAYOUT_SHORT_YEAR:
        return MAX(civil->year, 0) % 100;
    case LAYOUT_MONTH:
        return civil->month;
    case LAYOUT_DAY:
        return civil->day;
    case LAYOUT_YEAR_DAY:
        return civil->year_day;
    case LAYOUT_HOUR:
        return civil->hour;
    case LAYOUT_HOUR12:
        return (civil->hour + 11) % 12 + 1;
    case LAYOUT_MINUTE:
        return civil->minute;
    default:
        return civil->second;
    }
}

static void write_name(Buf *out, const char *name, Str form)
{
    buf_add(out, str_slice(str_from(name), 0, form.len == 3 ? 3 : STR_NONE));
}

static void write_fraction(Buf *out, int32_t nanos, Str form)
{
    Str digits = str_slice(str_format(out->arena, "%09d", nanos), 0, form.len - 1);

    while (form.ptr[1] == '9' && str_ends(digits, S("0")))
        digits.len--;
    if (digits.len > 0)
        buf_add_char(out, form.ptr[0]);
    buf_add(out, digits);
}

static void write_offset(Buf *out, int32_t seconds, Str form)
{
    const char *colon = str_contains(form, S(":")) ? ":" : "";
    size_t parts = (form.len - 1 - str_count_char(form, ':')) / 2;

    if (seconds == 0 && form.ptr[0] == 'Z') {
        buf_add_char(out, 'Z');
        return;
    }
    buf_printf(out, "%c%02d", seconds / 60 < 0 ? '-' : '+', abs(seconds / 3600));
    if (parts > 1)
        buf_printf(out, "%s%02d", colon, abs(seconds / 60 % 60));
    if (parts > 2)
        buf_printf(out, "%s%02d", colon, abs(seconds % 60));
}

static void write_field(Buf *out, LayoutField field, const Civil *civil, int32_t nanos)
{
    switch (field.kind) {
    case LAYOUT_LITERAL:
        buf_add(out, field.text);
        break;
    case LAYOUT_MONTH_NAME:
        write_name(out, datetime_month_names[civil->month - 1], field.text);
        break;
    case LAYOUT_WEEKDAY_NAME:
        write_name(out, datetime_weekday_names[civil->weekday], field.text);
        break;
    case LAYOUT_FRACTION:
        write_fraction(out, nanos, field.text);
        break;
    case LAYOUT_HALF_DAY:
        buf_add_char(out, (char)(field.text.ptr[0] - (civil->hour < 12 ? 'P' - 'A' : 0)));
        buf_add_char(out, field.text.ptr[1]);
        break;
    case LAYOUT_ZONE_NAME:
        buf_add(out, civil->offset.abbreviation);
        if (civil->offset.abbreviation.len == 0)
            write_offset(out, civil->offset.seconds, S("-0700"));
        break;
    case LAYOUT_ZONE_OFFSET:
        write_offset(out, civil->offset.seconds, field.text);
        break;
    default:
        buf_printf(out, field.text.ptr[0] == '_' ? "%*jd" : "%.*jd", (int)field.text.len,
                   (intmax_t)number_of(field.kind, civil));
    }
}

Str datetime_format(Arena *a, Time time, Str layout)
{
    Civil civil = datetime_civil(time);
    Buf out = {.arena = a};
    LayoutField field;

    while (layout_next(&layout, &field))
        write_field(&out, field, &civil, time.nanos);
    return buf_str(&out);
}
