/* Between instants and the proleptic Gregorian calendar, over the whole range of int64. */
#include "syntax/time/datetime.h"

/* Years are counted from March, in eras of 400, which puts the leap day last. */
enum { DAYS_PER_ERA = 146097, EPOCH_DAY = 719468, THURSDAY = 4 };

const char *const datetime_month_names[12] = {"January",   "February", "March",    "April",
                                              "May",       "June",     "July",     "August",
                                              "September", "October",  "November", "December"};
const char *const datetime_weekday_names[7] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                               "Thursday", "Friday", "Saturday"};

static int64_t floor_mod(int64_t a, int64_t b)
{
    return (a % b + b) % b;
}

static int64_t floor_div(int64_t a, int64_t b)
{
    return a / b - (a % b < 0);
}

/* Go's integers wrap. */
static int64_t multiply_add(int64_t a, int64_t factor, int64_t b)
{
    return (int64_t)((uint64_t)a * (uint64_t)factor + (uint64_t)b);
}

/* Days from 1970 to the first of the month. */
static int64_t month_start(int64_t year, int64_t month)
{
    int64_t months = multiply_add(year, 12, multiply_add(month, 1, -3));
    int64_t era = floor_div(months, 4800), in_era = floor_mod(months, 4800), years = in_era / 12;
    int64_t days = years * 365 + years / 4 - years / 100 + (153 * (in_era % 12) + 2) / 5;

    return multiply_add(era, DAYS_PER_ERA, days - EPOCH_DAY);
}

int datetime_days_in_month(int64_t year, int64_t month)
{
    return (int)(month_start(year, month + 1) - month_start(year, month));
}

Civil datetime_civil(Time time)
{
    Civil civil = {.offset = zone_offset_at(&time.zone, time.seconds)};
    int64_t local = multiply_add(time.seconds, 1, civil.offset.seconds);
    int64_t days = floor_div(local, SECONDS_PER_DAY), clock = floor_mod(local, SECONDS_PER_DAY);
    int64_t in_era = floor_mod(days + EPOCH_DAY, DAYS_PER_ERA);
    int64_t years = (in_era - in_era / 1460 + in_era / 36524 - in_era / (DAYS_PER_ERA - 1)) / 365;
    int64_t since_march = in_era - (365 * years + years / 4 - years / 100);

    civil.month = ((5 * since_march + 2) / 153 + 2) % 12 + 1;
    civil.year = floor_div(days + EPOCH_DAY, DAYS_PER_ERA) * 400 + years + (civil.month <= 2);
    civil.day = days - month_start(civil.year, civil.month) + 1;
    civil.year_day = (int)(days - month_start(civil.year, 1)) + 1;
    civil.weekday = (int)floor_mod(days + THURSDAY, 7);
    civil.hour = clock / 3600;
    civil.minute = clock / 60 % 60;
    civil.second = clock % 60;
    return civil;
}

Time datetime_from_civil(const Civil *civil, int32_t nanos, const Zone *zone)
{
    int64_t days =
        multiply_add(civil->day, 1, multiply_add(1, -1, month_start(civil->year, civil->month)));
    int64_t minutes = multiply_add(multiply_add(days, 24, civil->hour), 60, civil->minute);
    int64_t local = multiply_add(minutes, 60, civil->second);
    /* The offset depends on the instant, so a first guess finds it. */
    int64_t guess = multiply_add(zone_offset_at(zone, local).seconds, -1, local);

    return (Time){multiply_add(zone_offset_at(zone, guess).seconds, -1, local), nanos, *zone};
}

Time datetime_add(Time time, int64_t nanos)
{
    int64_t fraction = time.nanos + floor_mod(nanos, NANOS_PER_SECOND);

    time.seconds = multiply_add(time.seconds, 1,
                                floor_div(nanos, NANOS_PER_SECOND) + fraction / NANOS_PER_SECOND);
    time.nanos = (int32_t)(fraction % NANOS_PER_SECOND);
    return time;
}

int64_t datetime_subtract(Time later, Time earlier)
{
    int64_t nanos;

    if (__builtin_sub_overflow(later.seconds, earlier.seconds, &nanos) ||
        __builtin_mul_overflow(nanos, NANOS_PER_SECOND, &nanos) ||
        __builtin_add_overflow(nanos, later.nanos - earlier.nanos, &nanos))
        return later.seconds < earlier.seconds ? INT64_MIN : INT64_MAX;
    return nanos;
}
