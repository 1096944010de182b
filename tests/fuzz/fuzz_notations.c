/* The small notations that functions read: versions and their ranges, times and their layouts,
 * durations, base64 and base32. Two lines give the two arguments. */
#include "base/core/encoding.h"
#include "syntax/semver/semver.h"
#include "syntax/time/datetime.h"
#include "tests/fuzz/harness.h"

static void try_version(Arena *a, Str range, Str text)
{
    SemverConstraint constraint;
    Semver version, again;
    Str error;

    if (!semver_parse(text, &version, NULL))
        return;
    require(semver_parse(semver_format(a, &version), &again, NULL) &&
            semver_compare(&version, &again) == 0);
    if (semver_constraint_parse(a, range, &constraint, &error))
        semver_satisfies(&version, &constraint);
}

static void try_time(Arena *a, Str layout, Str text)
{
    const char *problem;
    int64_t nanos, again;
    Time time = {(int64_t)str_hash(text), 0, zone_utc};

    datetime_parse(layout, text, &zone_utc, &time, &problem);
    datetime_format(a, time, layout);
    if (duration_parse(text, &nanos, &problem))
        require(duration_parse(duration_format(a, nanos), &again, &problem));
}

static void try_encodings(Arena *a, Str text)
{
    Str bytes;

    base64_decode(a, text, &bytes, NULL);
    base32_decode(a, text, &bytes, NULL);
    require(base64_decode(a, base64_encode(a, text), &bytes, NULL) && str_eq(bytes, text));
    require(base32_decode(a, base32_encode(a, text), &bytes, NULL) && str_eq(bytes, text));
}

static void fuzz(Arena *a, Str input)
{
    Str first, second;

    str_cut(input, '\n', &first, &second);
    try_version(a, first, second);
    try_time(a, first, second);
    try_encodings(a, second);
}
