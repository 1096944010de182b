/* Reading, ordering and printing versions. */
#include "syntax/semver/scan.h"

static Str take(Str *rest, size_t skip, size_t end)
{
    Str piece = str_slice(*rest, skip, end);
    *rest = str_drop(*rest, end);
    return piece;
}

static size_t number_end(Str s, size_t at, bool wildcards)
{
    for (; at < s.len; at++) {
        char c = s.ptr[at];
        if (!char_is_digit(c) && !(wildcards && (char_lower(c) == 'x' || c == '*' || c == '|')))
            break;
    }
    return at;
}

static bool is_identifier_char(Str s, size_t at)
{
    return at < s.len && (char_is_alnum(s.ptr[at]) || s.ptr[at] == '-');
}

/* `marker` and dot-separated identifiers, if they come next. */
static Str take_identifiers(Str *rest, char marker)
{
    size_t end = 1;

    if (!is_identifier_char(*rest, 1) || rest->ptr[0] != marker)
        return (Str){0};
    while (is_identifier_char(*rest, end) ||
           (is_identifier_char(*rest, end + 1) && rest->ptr[end] == '.'))
        end++;
    return take(rest, 1, end);
}

bool semver_scan(Str *rest, bool wildcards, Str parts[3], Semver *out)
{
    Str s = str_strip_prefix(*rest, S("v"));

    parts[0] = take(&s, 0, number_end(s, 0, wildcards));
    if (parts[0].len == 0)
        return false;
    for (int i = 1; i < 3; i++) {
        size_t end = str_starts(s, S(".")) ? number_end(s, 1, wildcards) : 0;
        parts[i] = end > 1 ? take(&s, 1, end) : (Str){0};
    }
    *out = (Semver){.prerelease = take_identifiers(&s, '-')};
    out->metadata = take_identifiers(&s, '+');
    out->original = str_slice(*rest, 0, rest->len - s.len);
    *rest = s;
    return true;
}

static bool has_leading_zero(Str s)
{
    return s.len > 1 && s.ptr[0] == '0' && number_end(s, 0, false) == s.len;
}

const char *semver_resolve(const Str parts[3], Semver *version)
{
    uint64_t *numbers[] = {&version->major, &version->minor, &version->patch};
    Str rest = version->prerelease, identifier;

    for (int i = 0; i < 3; i++)
        if (parts[i].len > 0 && !str_to_u64(parts[i], numbers[i]))
            return "error parsing version segment: value out of range";
    while (str_next(&rest, '.', &identifier))
        if (has_leading_zero(identifier))
            return "version segment starts with 0";
    return NULL;
}

static const char *parse(Str text, Semver *out)
{
    Str parts[3];
    if (!semver_scan(&text, false, parts, out) || text.len > 0)
        return "invalid semantic version";
    return semver_resolve(parts, out);
}

bool semver_parse(Str text, Semver *out, const char **error)
{
    Semver version;
    const char *fault = parse(text, &version);

    if (!fault)
        *out = version;
    else if (error)
        *error = fault;
    return !fault;
}

static int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int compare_identifiers(Str a, Str b)
{
    uint64_t x, y;
    bool a_is_number = str_to_u64(a, &x), b_is_number = str_to_u64(b, &y);

    if (a_is_number && b_is_number)
        return compare_numbers(x, y);
    if (a_is_number != b_is_number)
        return a_is_number ? -1 : 1;
    int order = str_cmp(a, b);
    return (order > 0) - (order < 0);
}

static int compare_prereleases(Str a, Str b)
{
    if (a.len == 0 || b.len == 0)
        return (a.len == 0) - (b.len == 0);
    for (;;) {
        Str x, y;
        bool more_a = str_next(&a, '.', &x), more_b = str_next(&b, '.', &y);
        if (!more_a || !more_b)
            return more_a - more_b;
        int order = compare_identifiers(x, y);
        if (order != 0)
            return order;
    }
}

int semver_compare(const Semver *a, const Semver *b)
{
    if (a->major != b->major)
        return compare_numbers(a->major, b->major);
    if (a->minor != b->minor)
        return compare_numbers(a->minor, b->minor);
    if (a->patch != b->patch)
        return compare_numbers(a->patch, b->patch);
    return compare_prereleases(a->prerelease, b->prerelease);
}

Str semver_format(Arena *a, const Semver *v)
{
    return str_format(a, "%ju.%ju.%ju%s%.*s%s%.*s", (uintmax_t)v->major, (uintmax_t)v->minor,
                      (uintmax_t)v->patch, v->prerelease.len ? "-" : "", STR_ARG(v->prerelease),
                      v->metadata.len ? "+" : "", STR_ARG(v->metadata));
}
