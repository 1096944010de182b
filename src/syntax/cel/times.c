/* Timestamps and durations. */
#include "syntax/cel/function.h"

enum { STEPS_PER_ZONE_FILE = 2000 };

typedef enum {
    YEAR,
    MONTH,
    DAY_OF_YEAR,
    DAY_OF_MONTH,
    DATE,
    DAY_OF_WEEK,
    HOURS,
    MINUTES,
    SECONDS,
    MILLISECONDS
} Part;

static CelValue to_timestamp(const CelCall *call)
{
    CelValue v = call->args[0];
    Time time;
    if (v.kind == CEL_TIMESTAMP)
        return v;
    if (v.kind == CEL_INT)
        return cel_timestamp((Time){.seconds = v.integer});
    if (!datetime_parse(S(LAYOUT_RFC3339_NANO), v.text, &zone_utc, &time, NULL))
        return cel_error(S("this string is no timestamp"));
    return cel_timestamp(time);
}

static CelValue to_duration(const CelCall *call)
{
    int64_t nanos;
    const char *problem;
    if (call->args[0].kind == CEL_DURATION)
        return call->args[0];
    if (!duration_parse(call->args[0].text, &nanos, &problem))
        return cel_error(S("this string is no duration"));
    return cel_duration(nanos);
}

static CelValue add(const CelCall *call)
{
    size_t time = call->args[0].kind == CEL_TIMESTAMP ? 0 : 1;
    return cel_timestamp(datetime_add(cel_time(call->args[time]), call->args[1 - time].integer));
}

static CelValue subtract(const CelCall *call)
{
    Time time = cel_time(call->args[0]);
    CelValue other = call->args[1];
    int64_t nanos =
        other.kind == CEL_DURATION ? other.integer : datetime_subtract(time, cel_time(other));
    if (nanos == INT64_MIN || nanos == INT64_MAX)
        return cel_error(S("integer overflow"));
    return other.kind == CEL_DURATION ? cel_timestamp(datetime_add(time, -nanos))
                                      : cel_duration(nanos);
}

/* "Europe/Oslo", or "-03:30". Null, or a fault. */
static CelValue read_zone(const CelCall *call, Str name, Zone *out)
{
    Str hours_text, minutes_text;
    int64_t hours, minutes;
    if (!str_cut(name, ':', &hours_text, &minutes_text)) {
        cel_spend(call->run, STEPS_PER_ZONE_FILE);
        return zone_load(call->arena, name, out)
                   ? cel_null()
                   : cel_unknown(S("a time zone that this machine lacks"));
    }
    if (!str_to_i64(hours_text, &hours) || !str_to_i64(minutes_text, &minutes))
        return cel_error(S("this string is no time zone"));
    if (hours < -23 || hours > 23 || minutes < 0 || minutes > 59)
        return cel_unknown(S("a time zone that is a day or more from UTC"));
    int64_t offset = hours * 60 + (str_starts(name, S("-")) ? -minutes : minutes);
    *out = (Zone){.fixed = {(int32_t)(offset * 60)}};
    return cel_null();
}

static CelValue timestamp_part(const CelCall *call)
{
    Time time = cel_time(call->args[0]);
    time.zone = zone_utc;
    CelValue fault =
        call->count == 2 ? read_zone(call, call->args[1].text, &time.zone) : cel_null();
    if (cel_is_fault(fault))
        return fault;
    Civil civil = datetime_civil(time);
    const int64_t parts[] = {[YEAR] = civil.year,
                             [MONTH] = civil.month - 1,
                             [DAY_OF_YEAR] = civil.year_day - 1,
                             [DAY_OF_MONTH] = civil.day - 1,
                             [DATE] = civil.day,
                             [DAY_OF_WEEK] = civil.weekday,
                             [HOURS] = civil.hour,
                             [MINUTES] = civil.minute,
                             [SECONDS] = civil.second,
                             [MILLISECONDS] = time.nanos / 1000000};
    return cel_int(parts[call->variant]);
}

/* The variant is the unit, in milliseconds. */
static CelValue duration_in_units(const CelCall *call)
{
    return cel_int(call->args[0].integer / 1000000 / call->variant);
}

#define GETTER(name, part)                \
    {name, "t.", timestamp_part, part},   \
    {                                     \
        name, "t.s", timestamp_part, part \
    }

const CelFunction cel_times[] = {
    {"timestamp", "s", to_timestamp},
    {"timestamp", "i", to_timestamp},
    {"timestamp", "t", to_timestamp},
    {"duration", "s", to_duration},
    {"duration", "p", to_duration},
    {"+", "tp", add},
    {"+", "pt", add},
    {"-", "tp", subtract},
    {"-", "tt", subtract},
    GETTER("getFullYear", YEAR),
    GETTER("getMonth", MONTH),
    GETTER("getDayOfYear", DAY_OF_YEAR),
    GETTER("getDayOfMonth", DAY_OF_MONTH),
    GETTER("getDate", DATE),
    GETTER("getDayOfWeek", DAY_OF_WEEK),
    GETTER("getHours", HOURS),
    GETTER("getMinutes", MINUTES),
    GETTER("getSeconds", SECONDS),
    GETTER("getMilliseconds", MILLISECONDS),
    {"getHours", "p.", duration_in_units, 3600000},
    {"getMinutes", "p.", duration_in_units, 60000},
    {"getSeconds", "p.", duration_in_units, 1000},
    {"getMilliseconds", "p.", duration_in_units, 1},
    {0},
};
