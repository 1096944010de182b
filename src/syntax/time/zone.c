/* Time zones from TZif files (RFC 8536). The C library can only use the one zone that the
 * process's TZ names, which threads cannot switch. */
#include "base/os/file.h"
#include "base/os/process.h"
#include "syntax/time/datetime.h"

enum { HEADER_BYTES = 44, TYPE_BYTES = 6, MAX_FILE_BYTES = 1 << 20, HOUR = 3600 };

/* "The last Sunday of March at 02:00" is {3, 5, 0, 7200}. */
typedef struct {
    int month, week, weekday, seconds;
} YearlyChange;

typedef struct ZoneHistory {
    size_t change_count, type_count;
    const unsigned char *times, *type_indexes, *types;
    Str abbreviations;
    /* After the last listed change. */
    bool has_yearly_rule;
    ZoneOffset standard, summer;
    YearlyChange summer_start, summer_end;
} ZoneHistory;

const Zone zone_utc = {.name = STR_INIT("UTC"), .fixed = {0, STR_INIT("UTC")}, .history = NULL};

static uint64_t big_endian(const unsigned char *bytes, size_t size)
{
    uint64_t value = 0;

    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

static int take_number(Str *rest)
{
    int number = 0;

    for (int i = 0; i < 3 && rest->len > 0 && char_is_digit(rest->ptr[0]); i++) {
        number = number * 10 + rest->ptr[0] - '0';
        *rest = str_drop(*rest, 1);
    }
    return number;
}

static int take_clock(Str *rest)
{
    int sign = str_take_prefix(rest, S("-")) ? -1 : 1;

    str_take_prefix(rest, S("+"));
    int seconds = take_number(rest) * HOUR;
    for (int unit = 60; unit > 0 && str_take_prefix(rest, S(":")); unit /= 60)
        seconds += take_number(rest) * unit;
    return sign * seconds;
}

static Str take_abbreviation(Str *rest)
{
    Str name;
    size_t len = 0;

    if (str_take_prefix(rest, S("<"))) {
        str_cut(*rest, '>', &name, rest);
        return name;
    }
    while (len < rest->len && char_is_alpha(rest->ptr[len]))
        len++;
    name = str_slice(*rest, 0, len);
    *rest = str_drop(*rest, len);
    return name;
}

static bool take_change(Str *rest, YearlyChange *change)
{
    if (!str_take_prefix(rest, S(",M")))
        return false;
    change->month = take_number(rest);
    change->week = str_take_prefix(rest, S(".")) ? take_number(rest) : 1;
    change->weekday = str_take_prefix(rest, S(".")) ? take_number(rest) : 0;
    change->seconds = str_take_prefix(rest, S("/")) ? take_clock(rest) : 2 * HOUR;
    return true;
}

/* CET-1CEST,M3.5.0,M10.5.0/3 */
static bool parse_yearly_rule(Str rest, ZoneHistory *history)
{
    history->standard.abbreviation = take_abbreviation(&rest);
    history->standard.seconds = -take_clock(&rest);
    history->summer.abbreviation = take_abbreviation(&rest);
    history->summer.seconds =
        str_starts(rest, S(",")) ? history->standard.seconds + HOUR : -take_clock(&rest);
    return take_change(&rest, &history->summer_start) && take_change(&rest, &history->summer_end);
}

/* Takes one header and its data off `*rest`. */
static bool take_block(Str *rest, size_t time_bytes, ZoneHistory *history)
{
    enum { UT_FLAGS, STANDARD_FLAGS, LEAPS, CHANGES, TYPES, CHARACTERS, COUNTS };
    const unsigned char *bytes = (const unsigned char *)rest->ptr;
    size_t n[COUNTS];

    if (rest->len < HEADER_BYTES || !str_starts(*rest, S("TZif")))
        return false;
    for (size_t i = 0; i < COUNTS; i++)
        n[i] = (size_t)big_endian(bytes + 20 + 4 * i, 4);
    size_t size = HEADER_BYTES + n[CHANGES] * (time_bytes + 1) + n[TYPES] * TYPE_BYTES +
                  n[CHARACTERS] + n[LEAPS] * (time_bytes + 4) + n[STANDARD_FLAGS] + n[UT_FLAGS];
    if (size > rest->len || n[TYPES] == 0)
        return false;
    history->change_count = n[CHANGES];
    history->type_count = n[TYPES];
    history->times = bytes + HEADER_BYTES;
    history->type_indexes = history->times + n[CHANGES] * time_bytes;
    history->types = history->type_indexes + n[CHANGES];
    history->abbreviations =
        (Str){(const char *)history->types + n[TYPES] * TYPE_BYTES, n[CHARACTERS]};
    *rest = str_drop(*rest, size);
    return true;
}

static bool load_file(Arena *a, Str path, Str name, Zone *out)
{
    ZoneHistory *history = NEW(a, ZoneHistory);
    Str rest, why;

    /* The first block repeats the second with 32-bit times. */
    if (!file_read(a, path, MAX_FILE_BYTES, &rest, &why) || !take_block(&rest, 4, history) ||
        !take_block(&rest, 8, history))
        return false;
    history->has_yearly_rule = parse_yearly_rule(str_trim(rest), history);
    *out = (Zone){.name = name, .history = history};
    return true;
}

bool zone_load(Arena *a, Str name, Zone *out)
{
    if (name.len == 0 || str_is(name, "UTC")) {
        *out = zone_utc;
        return true;
    }
    if (!char_is_alnum(name.ptr[0]) || !str_is_alnum_or(name, "/_+-"))
        return false;
    return load_file(a, str_concat(a, S("/usr/share/zoneinfo/"), name), name, out);
}

Zone zone_local(Arena *a)
{
    Str name = str_strip_prefix(process_env("TZ"), S(":"));
    Zone zone = zone_utc;

    if (name.len == 0 || name.ptr[0] == '/')
        load_file(a, str_or(name, S("/etc/localtime")), str_or(name, S("Local")), &zone);
    else
        zone_load(a, name, &zone);
    return zone;
}

static bool has_passed(const YearlyChange *change, ZoneOffset before, int64_t seconds)
{
    Civil day = {.year = datetime_civil((Time){seconds, 0, zone_utc}).year,
                 .month = change->month,
                 .day = 1};
    int first_weekday = datetime_civil(datetime_from_civil(&day, 0, &zone_utc)).weekday;

    day.day += (change->weekday - first_weekday + 7) % 7 + 7 * (change->week - 1);
    if (day.day > datetime_days_in_month(day.year, day.month))
        day.day -= 7;
    day.second = change->seconds - before.seconds;
    return seconds >= datetime_from_civil(&day, 0, &zone_utc).seconds;
}

static ZoneOffset yearly_offset(const ZoneHistory *history, int64_t seconds)
{
    bool started = has_passed(&history->summer_start, history->standard, seconds);
    bool ended = has_passed(&history->summer_end, history->summer, seconds);
    bool southern = history->summer_start.month > history->summer_end.month;

    return (started != ended) != southern ? history->summer : history->standard;
}

ZoneOffset zone_offset_at(const Zone *zone, int64_t seconds)
{
    const ZoneHistory *history = zone->history;
    size_t passed = 0;

    if (!history)
        return zone->fixed;
    while (passed < history->change_count &&
           (int64_t)big_endian(history->times + 8 * passed, 8) <= seconds)
        passed++;
    if (passed == history->change_count && history->has_yearly_rule)
        return yearly_offset(history, seconds);
    size_t index = passed > 0 ? history->type_indexes[passed - 1] : 0;
    const unsigned char *type = history->types + TYPE_BYTES * MIN(index, history->type_count - 1);
    Str name = str_drop(history->abbreviations, type[5]);
    return (ZoneOffset){(int32_t)big_endian(type, 4),
                        str_slice(name, 0, str_find_char(name, '\0'))};
}
