/* The `format` keyword, which drafts 4 to 7 enforce. Helm's validator reads some formats more
 * loosely than their standards, and this follows it: `+10.0.0.1` is an address. */
#include <arpa/inet.h>

#include "helm/schema/rule.h"
#include "syntax/time/datetime.h"
#include "syntax/url/url.h"

/* Digits with an optional sign, from 0 to `most`. */
static bool read_number(Str text, uint64_t most, uint64_t *out)
{
    bool in_range = str_to_u64(str_drop_sign(text), out) && *out <= most;
    return in_range && (*out == 0 || !str_starts(text, S("-")));
}

static bool is_digits(Str text)
{
    return text.len && str_leading_digits(text) == text.len;
}

static bool is_ipv4(Arena *a, Str text)
{
    (void)a;
    if (str_count_char(text, '.') != 3)
        return false;
    for (int i = 0; i < 4; i++) {
        Str part;
        uint64_t number;
        str_cut(text, '.', &part, &text);
        if (!read_number(part, 255, &number) || (part.len > 1 && part.ptr[0] == '0'))
            return false;
    }
    return true;
}

static bool is_ipv6(Arena *a, Str text)
{
    struct in6_addr address;
    return str_is_alnum_or(text, ":.") && inet_pton(AF_INET6, str_cstr(a, text), &address) == 1;
}

static bool is_hostname(Arena *a, Str text)
{
    (void)a;
    text = str_strip_suffix(text, S("."));
    if (text.len > 253)
        return false;
    for (bool more = true; more;) {
        Str label;
        more = str_cut(text, '.', &label, &text);
        bool has_outer_hyphen = str_starts(label, S("-")) || str_ends(label, S("-"));
        if (!label.len || label.len > 63 || has_outer_hyphen || !str_is_alnum_or(label, "-"))
            return false;
    }
    return true;
}

static bool is_mailbox(Str text)
{
    if (text.len > 1 && str_starts(text, S("\""))) {
        Str inside = str_slice(text, 1, text.len - 1);
        return !str_has_char(inside, '\\') && !str_has_char(inside, '"');
    }
    bool has_stray_dot =
        str_starts(text, S(".")) || str_ends(text, S(".")) || str_contains(text, S(".."));
    return !has_stray_dot && (!text.len || str_is_alnum_or(text, ".!#$%&'*+-/=?^_`{|}~"));
}

static bool is_email(Arena *a, Str text)
{
    size_t at = str_find_last_char(text, '@');
    if (text.len > 254 || at > 64 || !is_mailbox(str_slice(text, 0, at)))
        return false;
    Str domain = str_drop(text, at + 1);
    if (!str_starts(domain, S("[")) || !str_ends(domain, S("]")))
        return is_hostname(a, domain);
    domain = str_slice(domain, 1, domain.len - 1);
    return str_take_prefix(&domain, S("IPv6:")) ? is_ipv6(a, domain) : is_ipv4(a, domain);
}

static bool is_date(Arena *a, Str text)
{
    (void)a;
    Str year, month, day;
    uint64_t y, m, d;
    str_cut(text, '-', &year, &text);
    str_cut(text, '-', &month, &day);
    if (year.len != 4 || month.len != 2 || day.len != 2 || !str_to_u64(year, &y) ||
        !str_to_u64(month, &m) || !str_to_u64(day, &d))
        return false;
    return 1 <= m && m <= 12 && 1 <= d && (int)d <= datetime_days_in_month((int64_t)y, (int64_t)m);
}

/* "23:59", as minutes. */
static bool read_clock(Str text, int *minutes)
{
    uint64_t h, m;
    if (text.len != 5 || text.ptr[2] != ':' || !read_number(str_slice(text, 0, 2), 23, &h) ||
        !read_number(str_drop(text, 3), 59, &m))
        return false;
    *minutes = (int)(h * 60 + m);
    return true;
}

static bool is_time(Arena *a, Str text)
{
    (void)a;
    enum { DAY = 24 * 60 };
    int minutes, offset = 0;
    uint64_t seconds;
    if (text.len < 9 || text.ptr[5] != ':' || !read_clock(str_slice(text, 0, 5), &minutes) ||
        !read_number(str_slice(text, 6, 8), 60, &seconds))
        return false;
    Str zone = str_drop(text, 8);
    if (str_take_prefix(&zone, S("."))) {
        if (!str_leading_digits(zone))
            return false;
        zone = str_drop(zone, str_leading_digits(zone));
    }
    bool has_sign = str_drop_sign(zone).len < zone.len;
    if (!STR_IN(zone, "z", "Z") && !(has_sign && read_clock(str_drop(zone, 1), &offset)))
        return false;
    /* A leap second is the last of a day in UTC. */
    int utc = minutes + (str_starts(zone, S("+")) ? -offset : offset);
    return seconds < 60 || utc == DAY - 1 || utc == -1;
}

static bool is_date_time(Arena *a, Str text)
{
    return STR_IN(str_slice(text, 10, 11), "t", "T") && is_date(a, str_slice(text, 0, 10)) &&
           is_time(a, str_drop(text, 11));
}

/* Numbers, each with one of `units`, in their order. */
static bool is_amounts(Str text, Str units)
{
    while (text.len) {
        size_t digits = str_leading_digits(text);
        size_t unit =
            digits && digits < text.len ? str_find_char(units, text.ptr[digits]) : STR_NONE;
        if (unit == STR_NONE)
            return false;
        units = str_drop(units, unit + 1);
        text = str_drop(text, digits + 1);
    }
    return true;
}

static bool is_duration(Arena *a, Str text)
{
    (void)a;
    Str days, hours;
    if (!str_take_prefix(&text, S("P")) || !text.len)
        return false;
    if (str_ends(text, S("W")))
        return is_digits(str_strip_suffix(text, S("W")));
    bool has_time = str_cut(text, 'T', &days, &hours);
    return (hours.len || !has_time) && is_amounts(days, S("YMD")) && is_amounts(hours, S("HMS"));
}

static bool is_period(Arena *a, Str text)
{
    Str start, end;
    str_cut(text, '/', &start, &end);
    if (is_duration(a, start))
        return is_date_time(a, end);
    return is_date_time(a, start) && (is_duration(a, end) || is_date_time(a, end));
}

static bool read_url(Arena *a, Str text, Str url[URL_PARTS])
{
    if (url_split(a, text, 0, url))
        return false;
    bool names_ipv6 = str_has_char(url[URL_HOSTNAME], ':');
    return !names_ipv6 || (str_has_char(url[URL_HOST], '[') && is_ipv6(a, url[URL_HOSTNAME]));
}

static bool is_uri(Arena *a, Str text)
{
    Str url[URL_PARTS] = {0};
    return read_url(a, text, url) && url[URL_SCHEME].len;
}

static bool is_uri_reference(Arena *a, Str text)
{
    Str url[URL_PARTS] = {0};
    return !str_has_char(text, '\\') && read_url(a, text, url);
}

/* Only the path is looked at: its braces pair up within each segment. */
static bool is_uri_template(Arena *a, Str text)
{
    Str url[URL_PARTS] = {0};
    if (!read_url(a, text, url))
        return false;
    bool is_open = false;
    for (size_t i = 0; i < url[URL_RAW_PATH].len; i++) {
        char c = url[URL_RAW_PATH].ptr[i];
        if (is_open ? c == '{' || c == '/' : c == '}')
            return false;
        is_open ^= c == '{' || c == '}';
    }
    return !is_open;
}

static bool is_uuid(Arena *a, Str text)
{
    (void)a;
    Str shape = S("xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx");
    for (size_t i = 0; i < MIN(text.len, shape.len); i++)
        if (shape.ptr[i] == '-' ? text.ptr[i] != '-' : char_hex_value(text.ptr[i]) < 0)
            return false;
    return text.len == shape.len;
}

static bool is_pointer(Arena *a, Str text)
{
    (void)a;
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] == '~' && !STR_IN(str_slice(text, i, i + 2), "~0", "~1"))
            return false;
    return !text.len || text.ptr[0] == '/';
}

static bool is_count(Str text)
{
    return is_digits(text) && (text.len == 1 || text.ptr[0] != '0');
}

static bool is_relative_pointer(Arena *a, Str text)
{
    Str rest = str_drop(text, str_leading_digits(text));
    return is_count(str_slice(text, 0, text.len - rest.len)) &&
           (str_is(rest, "#") || is_pointer(a, rest));
}

static bool is_regex(Arena *a, Str text)
{
    Str why;
    return regex_compile(a, text, &why) != NULL;
}

/* The words of a prerelease or a build: `rc.1`. */
static bool is_version_words(Str text, bool counts_numbers)
{
    for (bool more = true; more;) {
        Str word;
        more = str_cut(text, '.', &word, &text);
        bool has_leading_zero = counts_numbers && is_digits(word) && !is_count(word);
        if (!word.len || !str_is_alnum_or(word, "-") || has_leading_zero)
            return false;
    }
    return true;
}

static bool is_semver(Arena *a, Str text)
{
    (void)a;
    Str words, major, minor;
    if (str_cut(text, '+', &text, &words) && !is_version_words(words, false))
        return false;
    if (str_cut(text, '-', &text, &words) && !is_version_words(words, true))
        return false;
    str_cut(text, '.', &major, &text);
    str_cut(text, '.', &minor, &text);
    return is_count(major) && is_count(minor) && is_count(text);
}

bool json_format_fits(Arena *a, Str format, Str text)
{
    static const struct {
        const char *name;
        bool (*fits)(Arena *a, Str text);
    } formats[] = {
        {"date", is_date},
        {"date-time", is_date_time},
        {"duration", is_duration},
        {"email", is_email},
        {"hostname", is_hostname},
        {"ipv4", is_ipv4},
        {"ipv6", is_ipv6},
        {"iri", is_uri},
        {"iri-reference", is_uri_reference},
        {"json-pointer", is_pointer},
        {"period", is_period},
        {"regex", is_regex},
        {"relative-json-pointer", is_relative_pointer},
        {"semver", is_semver},
        {"time", is_time},
        {"uri", is_uri},
        {"uri-reference", is_uri_reference},
        {"uri-template", is_uri_template},
        {"uuid", is_uuid},
    };
    for (size_t i = 0; i < COUNT(formats); i++)
        if (str_is(format, formats[i].name))
            return formats[i].fits(a, text);
    return true;
}
