/* Instants, time zones, layouts and durations, as Go's time package has them. */
#ifndef PREFLIGHT_SYNTAX_TIME_DATETIME_H
#define PREFLIGHT_SYNTAX_TIME_DATETIME_H

#include "base/core/str.h"

#define NANOS_PER_SECOND INT64_C(1000000000)
#define LAYOUT_RFC3339_NANO "2006-01-02T15:04:05.999999999Z07:00"
/* Go's zero Time, the start of the year 1, in Unix seconds. */
#define TIME_ZERO_SECONDS INT64_C(-62135596800)

enum { SECONDS_PER_DAY = 86400 };

typedef struct {
    int32_t seconds; /* east of UTC */
    Str abbreviation;
} ZoneOffset;

/* Either a fixed offset or the contents of a time zone file. */
typedef struct {
    Str name;
    ZoneOffset fixed;
    const struct ZoneHistory *history; /* NULL when fixed */
} Zone;

typedef struct {
    int64_t seconds; /* since 1970, UTC */
    int32_t nanos;
    Zone zone;
} Time;

/* A time as a calendar and a clock show it. Months and days start at 1; Sunday is weekday 0. */
typedef struct {
    int64_t year, month, day, hour, minute, second;
    int weekday, year_day;
    ZoneOffset offset;
} Civil;

extern const Zone zone_utc;
extern const char *const datetime_month_names[12], *const datetime_weekday_names[7];

/* From the system's time zone files, by a name such as "Asia/Tokyo"; "" is UTC. */
bool zone_load(Arena *a, Str name, Zone *out);
/* The zone that TZ or the system names; UTC if there is none. */
Zone zone_local(Arena *a);
ZoneOffset zone_offset_at(const Zone *zone, int64_t seconds);

Civil datetime_civil(Time time);
/* Reads year to second; fields out of their range carry over, so October 32 is November 1. */
Time datetime_from_civil(const Civil *civil, int32_t nanos, const Zone *zone);
int datetime_days_in_month(int64_t year, int64_t month);
Time datetime_add(Time time, int64_t nanos);
/* In nanoseconds; the result sticks at the ends of int64. */
int64_t datetime_subtract(Time later, Time earlier);

/* Layouts show how the time "Mon Jan 2 15:04:05 MST 2006" would be written. */
Str datetime_format(Arena *a, Time time, Str layout);
/* A text that names no zone is in `zone`. `*problem`, unless that is NULL, says what is wrong. */
bool datetime_parse(Str layout, Str text, const Zone *zone, Time *out, const char **problem);

/* "1h30m", "-1.5s": to and from nanoseconds. */
bool duration_parse(Str text, int64_t *out, const char **problem);
Str duration_format(Arena *a, int64_t nanos);

#endif
