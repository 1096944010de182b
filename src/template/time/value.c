/* The methods that templates call on times and durations: (now).Unix, .Format, .AddDate... */
#include "template/time/value.h"

Value time_value(Arena *a, Time time)
{
    GoObject *object = NEW(a, GoObject);

    object->data = arena_copy(a, &time, sizeof time);
    return value_object(&go_time, object);
}

Time time_of(Value value)
{
    const Time *time = value.as.object ? value.as.object->data : NULL;

    return time ? *time : (Time){TIME_ZERO_SECONDS, 0, zone_utc};
}

Zone time_local_zone(Call *call)
{
    call_spend(call, TIME_ZONE_STEPS);
    return call->deterministic ? zone_utc : zone_local(call->arena);
}

static Value named_int(const GoType *type, int64_t i)
{
    return (Value){.kind = VALUE_INT, .type = type, .as.i = i};
}

static Value string_method(Call *call)
{
    return value_string(call->receiver.type->string(call->arena, call->receiver));
}

static const Function string_methods[] = {FUNCTION("String", string_method, NULL)};

static Str month_string(Arena *a, Value self)
{
    (void)a;
    return str_from(datetime_month_names[(uint64_t)(self.as.i + 11) % 12]);
}

static Str weekday_string(Arena *a, Value self)
{
    (void)a;
    return str_from(datetime_weekday_names[(uint64_t)self.as.i % 7]);
}

static const GoType go_month = {.name = "time.Month",
                                .kind_name = "int",
                                .kind = VALUE_INT,
                                .methods = string_methods,
                                .method_count = COUNT(string_methods),
                                .string = month_string};
static const GoType go_weekday = {.name = "time.Weekday",
                                  .kind_name = "int",
                                  .kind = VALUE_INT,
                                  .methods = string_methods,
                                  .method_count = COUNT(string_methods),
                                  .string = weekday_string};

static Str location_string(Arena *a, Value self)
{
    (void)a;
    return time_of(self).zone.name;
}

/* It holds a Time, of which only the zone counts. */
static const GoType go_location = {.name = "*time.Location",
                                   .kind_name = "ptr",
                                   .kind = VALUE_OBJECT,
                                   .methods = string_methods,
                                   .method_count = COUNT(string_methods),
                                   .string = location_string};

static Str duration_string(Arena *a, Value self)
{
    return duration_format(a, self.as.i);
}

static Value duration_in(const Call *call, int64_t unit)
{
    int64_t nanos = call->receiver.as.i, whole = nanos / unit;

    return value_float((double)whole + (double)(nanos % unit) / (double)unit);
}

static Value hours(Call *call)
{
    return duration_in(call, 3600 * NANOS_PER_SECOND);
}

static Value minutes(Call *call)
{
    return duration_in(call, 60 * NANOS_PER_SECOND);
}

static Value seconds(Call *call)
{
    return duration_in(call, NANOS_PER_SECOND);
}

static Value milliseconds(Call *call)
{
    return value_int64(call->receiver.as.i / 1000000);
}

static Value microseconds(Call *call)
{
    return value_int64(call->receiver.as.i / 1000);
}

static Value nanoseconds(Call *call)
{
    return value_int64(call->receiver.as.i);
}

static const Function duration_methods[] = {
    FUNCTION("Hours", hours, NULL),
    FUNCTION("Microseconds", microseconds, NULL),
    FUNCTION("Milliseconds", milliseconds, NULL),
    FUNCTION("Minutes", minutes, NULL),
    FUNCTION("Nanoseconds", nanoseconds, NULL),
    FUNCTION("Seconds", seconds, NULL),
    FUNCTION("String", string_method, NULL),
};

const GoType go_duration = {.name = "time.Duration",
                            .kind_name = "int64",
                            .kind = VALUE_INT,
                            .methods = duration_methods,
                            .method_count = COUNT(duration_methods),
                            .string = duration_string};

static Str time_string(Arena *a, Value self)
{
    return datetime_format(a, time_of(self), S("2006-01-02 15:04:05.999999999 -0700 MST"));
}

static Value time_marshal(Arena *a, Value self)
{
    return value_string(datetime_format(a, time_of(self), S(LAYOUT_RFC3339_NANO)));
}

static Civil civil_of(const Call *call)
{
    return datetime_civil(time_of(call->receiver));
}

#define CIVIL_METHOD(field, type)                        \
    static Value civil_##field(Call *call)               \
    {                                                    \
        return named_int(&(type), civil_of(call).field); \
    }

CIVIL_METHOD(year, go_int)
CIVIL_METHOD(month, go_month)
CIVIL_METHOD(day, go_int)
CIVIL_METHOD(hour, go_int)
CIVIL_METHOD(minute, go_int)
CIVIL_METHOD(second, go_int)
CIVIL_METHOD(weekday, go_weekday)
CIVIL_METHOD(year_day, go_int)

static Value nanosecond(Call *call)
{
    return value_int(time_of(call->receiver).nanos);
}

static Value unix_in(const Call *call, int64_t per_second)
{
    Time time = time_of(call->receiver);

    return value_int64((int64_t)((uint64_t)time.seconds * (uint64_t)per_second +
                                 (uint64_t)(time.nanos / (NANOS_PER_SECOND / per_second))));
}

static Value unix_seconds(Call *call)
{
    return unix_in(call, 1);
}

static Value unix_milli(Call *call)
{
    return unix_in(call, 1000);
}

static Value unix_micro(Call *call)
{
    return unix_in(call, 1000000);
}

static Value unix_nano(Call *call)
{
    return unix_in(call, NANOS_PER_SECOND);
}

static Value format(Call *call)
{
    call_spend(call, 8 * (uint64_t)call->args[0].len);
    return value_string(
        datetime_format(call->arena, time_of(call->receiver), value_str(call->args[0])));
}

static Value moved_to(const Call *call, Zone zone)
{
    Time time = time_of(call->receiver);

    time.zone = zone;
    return time_value(call->arena, time);
}

static Value utc(Call *call)
{
    return moved_to(call, zone_utc);
}

static Value local(Call *call)
{
    return moved_to(call, time_local_zone(call));
}

static Value in(Call *call)
{
    return moved_to(call, time_of(call->args[0]).zone);
}

static Value location(Call *call)
{
    return value_object(&go_location, call->receiver.as.object);
}

static Value add(Call *call)
{
    return time_value(call->arena, datetime_add(time_of(call->receiver), call->args[0].as.i));
}

static Value add_date(Call *call)
{
    Time time = time_of(call->receiver);
    Civil civil = datetime_civil(time);
    int64_t *fields[] = {&civil.year, &civil.month, &civil.day};

    for (size_t i = 0; i < COUNT(fields); i++)
        *fields[i] = (int64_t)((uint64_t)*fields[i] + call->args[i].as.u);
    return time_value(call->arena, datetime_from_civil(&civil, time.nanos, &time.zone));
}

/* Multiples are counted from the year 1. */
static Value snap(const Call *call, bool to_nearest)
{
    Time time = time_of(call->receiver);
    int64_t step = call->args[0].as.i;

    if (step <= 0)
        return call->receiver;
    __extension__ __int128 nanos =
        ((__int128)time.seconds - TIME_ZERO_SECONDS) * NANOS_PER_SECOND + time.nanos;
    int64_t excess = (int64_t)((nanos % step + step) % step);
    bool up = to_nearest && excess >= step - excess;
    return time_value(call->arena, datetime_add(time, up ? step - excess : -excess));
}

static Value truncate_time(Call *call)
{
    return snap(call, false);
}

static Value round_time(Call *call)
{
    return snap(call, true);
}

static int64_t difference(const Call *call)
{
    return datetime_subtract(time_of(call->receiver), time_of(call->args[0]));
}

static Value sub(Call *call)
{
    return named_int(&go_duration, difference(call));
}

static Value before(Call *call)
{
    return value_bool(difference(call) < 0);
}

static Value after(Call *call)
{
    return value_bool(difference(call) > 0);
}

static Value equal(Call *call)
{
    return value_bool(difference(call) == 0);
}

static Value compare(Call *call)
{
    return value_int((difference(call) > 0) - (difference(call) < 0));
}

static Value is_zero(Call *call)
{
    Time time = time_of(call->receiver);

    return value_bool(time.seconds == TIME_ZERO_SECONDS && time.nanos == 0);
}

static const Function time_methods[] = {
    FUNCTION("Add", add, &go_duration),
    FUNCTION("AddDate", add_date, &go_int, &go_int, &go_int),
    FUNCTION("After", after, &go_time),
    FUNCTION("Before", before, &go_time),
    FUNCTION("Compare", compare, &go_time),
    FUNCTION("Day", civil_day, NULL),
    FUNCTION("Equal", equal, &go_time),
    FUNCTION("Format", format, &go_string),
    FUNCTION("Hour", civil_hour, NULL),
    FUNCTION("In", in, &go_location),
    FUNCTION("IsZero", is_zero, NULL),
    FUNCTION("Local", local, NULL),
    FUNCTION("Location", location, NULL),
    FUNCTION("Minute", civil_minute, NULL),
    FUNCTION("Month", civil_month, NULL),
    FUNCTION("Nanosecond", nanosecond, NULL),
    FUNCTION("Round", round_time, &go_duration),
    FUNCTION("Second", civil_second, NULL),
    FUNCTION("String", string_method, NULL),
    FUNCTION("Sub", sub, &go_time),
    FUNCTION("Truncate", truncate_time, &go_duration),
    FUNCTION("UTC", utc, NULL),
    FUNCTION("Unix", unix_seconds, NULL),
    FUNCTION("UnixMicro", unix_micro, NULL),
    FUNCTION("UnixMilli", unix_milli, NULL),
    FUNCTION("UnixNano", unix_nano, NULL),
    FUNCTION("Weekday", civil_weekday, NULL),
    FUNCTION("Year", civil_year, NULL),
    FUNCTION("YearDay", civil_year_day, NULL),
};

const GoType go_time = {.name = "time.Time",
                        .kind_name = "struct",
                        .kind = VALUE_OBJECT,
                        .methods = time_methods,
                        .method_count = COUNT(time_methods),
                        .string = time_string,
                        .marshal = time_marshal};
