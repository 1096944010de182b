/* Dates and durations. A deterministic render runs at a fixed instant, in UTC. */
#include "base/os/entropy.h"
#include "template/sprig/family.h"
#include "template/time/value.h"

#define FIXED_INSTANT INT64_C(1767270896) /* 2026-01-01T12:34:56Z */

/* What a byte of a layout counts for against the step budget. */
enum { LAYOUT_STEPS = 8 };

Time funcs_now(Call *call)
{
    if (call->deterministic)
        return (Time){FIXED_INSTANT, 0, time_local_zone(call)};
    return datetime_add((Time){.zone = time_local_zone(call)}, entropy_clock());
}

/* A time, or Unix seconds. Anything else stands for now: a float from a values file too. */
static Time to_time(Call *call, Value value)
{
    if (value.type == &go_time)
        return time_of(value);
    if (value.type == &go_int || value.type == &go_int64 || value.type == &go_int32)
        return (Time){value.as.i, 0, zone_utc};
    return funcs_now(call);
}

/* An unknown zone is UTC. */
static Value format_in(Call *call, Str layout, Value when, Str zone)
{
    Time time = to_time(call, when);

    call_spend(call, TIME_ZONE_STEPS + LAYOUT_STEPS * layout.len);
    if (str_is(zone, "Local"))
        time.zone = time_local_zone(call);
    else if (!zone_load(call->arena, zone, &time.zone))
        time.zone = zone_utc;
    return value_string(datetime_format(call->arena, time, layout));
}

static Value now(Call *call)
{
    return time_value(call->arena, funcs_now(call));
}

static Value date(Call *call)
{
    return format_in(call, arg_str(call, 0), call->args[1], S("Local"));
}

static Value date_in_zone(Call *call)
{
    return format_in(call, arg_str(call, 0), call->args[1], arg_str(call, 2));
}

static Value html_date(Call *call)
{
    return format_in(call, S("2006-01-02"), call->args[0], S("Local"));
}

static Value html_date_in_zone(Call *call)
{
    return format_in(call, S("2006-01-02"), call->args[0], arg_str(call, 1));
}

static Value shift(Call *call, bool must)
{
    const char *problem;
    int64_t nanos;

    if (duration_parse(arg_str(call, 0), &nanos, &problem))
        return time_value(call->arena, datetime_add(time_of(call->args[1]), nanos));
    return must ? call_fail(call, "time: %s \"%.*s\"", problem, STR_ARG(arg_str(call, 0)))
                : call->args[1];
}

static Value date_modify(Call *call)
{
    return shift(call, false);
}

static Value must_date_modify(Call *call)
{
    return shift(call, true);
}

static Value parse(Call *call, bool must)
{
    Time time = {TIME_ZERO_SECONDS, 0, zone_utc};
    Zone local = time_local_zone(call);
    const char *problem;

    call_spend(call, LAYOUT_STEPS * (uint64_t)call->args[0].len + call->args[1].len);
    if (!datetime_parse(arg_str(call, 0), arg_str(call, 1), &local, &time, &problem) && must)
        return call_fail(call, "parsing time \"%.*s\" as \"%.*s\": %s", STR_ARG(arg_str(call, 1)),
                         STR_ARG(arg_str(call, 0)), problem);
    return time_value(call->arena, time);
}

static Value to_date(Call *call)
{
    return parse(call, false);
}

static Value must_to_date(Call *call)
{
    return parse(call, true);
}

static Value unix_epoch(Call *call)
{
    return value_string(format_value(call->arena, value_int64(time_of(call->args[0]).seconds)));
}

static Value ago(Call *call)
{
    Time then = to_time(call, call->args[0]);
    int64_t nanos = datetime_subtract(funcs_now(call), then), excess = nanos % NANOS_PER_SECOND;
    int64_t rounded;

    if (__builtin_add_overflow(nanos - excess, excess * 2 / NANOS_PER_SECOND * NANOS_PER_SECOND,
                               &rounded))
        rounded = nanos < 0 ? INT64_MIN : INT64_MAX;
    return value_string(duration_format(call->arena, rounded));
}

/* Only a string or an int64 counts: `duration 90` is "0s". */
static Value duration(Call *call)
{
    Value value = call->args[0];
    int64_t seconds = value.type == &go_int64 ? value.as.i : 0;

    if (value.type == &go_string)
        seconds = funcs_parse_decimal(value_str(value));
    return value_string(
        duration_format(call->arena, (int64_t)((uint64_t)seconds * NANOS_PER_SECOND)));
}

static Value duration_round(Call *call)
{
    static const struct {
        const char *name;
        uint64_t seconds;
    } units[] = {{"y", 365 * SECONDS_PER_DAY},
                 {"mo", 30 * SECONDS_PER_DAY},
                 {"d", SECONDS_PER_DAY},
                 {"h", 3600},
                 {"m", 60},
                 {"s", 1}};
    Value value = call->args[0];
    int64_t nanos = value.type == &go_int64 ? value.as.i : 0;
    const char *problem;

    if (value.type == &go_string)
        duration_parse(value_str(value), &nanos, &problem);
    else if (value.type == &go_time)
        nanos = datetime_subtract(funcs_now(call), time_of(value));
    uint64_t size = nanos < 0 ? 0 - (uint64_t)nanos : (uint64_t)nanos;
    for (size_t i = 0; i < COUNT(units); i++) {
        uint64_t unit = units[i].seconds * NANOS_PER_SECOND;
        if (size > unit)
            return value_string(
                str_format(call->arena, "%ju%s", (uintmax_t)(size / unit), units[i].name));
    }
    return value_string(S("0s"));
}

static const Function functions[] = {
    FUNCTION("ago", ago, &go_any),
    FUNCTION("date", date, &go_string, &go_any),
    FUNCTION("date_in_zone", date_in_zone, &go_string, &go_any, &go_string),
    FUNCTION("date_modify", date_modify, &go_string, &go_time),
    FUNCTION("dateInZone", date_in_zone, &go_string, &go_any, &go_string),
    FUNCTION("dateModify", date_modify, &go_string, &go_time),
    FUNCTION("duration", duration, &go_any),
    FUNCTION("durationRound", duration_round, &go_any),
    FUNCTION("htmlDate", html_date, &go_any),
    FUNCTION("htmlDateInZone", html_date_in_zone, &go_any, &go_string),
    FUNCTION("must_date_modify", must_date_modify, &go_string, &go_time),
    FUNCTION("mustDateModify", must_date_modify, &go_string, &go_time),
    FUNCTION("mustToDate", must_to_date, &go_string, &go_string),
    FUNCTION("now", now, NULL),
    FUNCTION("toDate", to_date, &go_string, &go_string),
    FUNCTION("unixEpoch", unix_epoch, &go_time),
};

const FunctionTable funcs_dates = FUNCTION_TABLE(functions);
