/* Chooses among the versions in a cache, an index or a list of tags. */
#include "input/fetch/versions.h"

#include "syntax/semver/semver.h"

bool version_is_exact(Str wanted)
{
    Semver version;
    Str numbers = str_slice(wanted, 0, MIN(str_find_char(wanted, '-'), str_find_char(wanted, '+')));
    return semver_parse(wanted, &version, NULL) && str_count_char(numbers, '.') == 2;
}

Str version_choose(Arena *a, const StrVec *versions, Str wanted)
{
    if (wanted.len && strvec_has(versions, wanted))
        return wanted;
    SemverConstraint range = {0};
    Semver best = {0}, next;
    Str why;
    if (!semver_constraint_parse(a, str_or(wanted, S("*")), &range, &why))
        return (Str){0};
    VEC_EACH (text, versions) {
        if (!semver_parse(*text, &next, NULL) || !semver_satisfies(&next, &range))
            continue;
        if (!best.original.len || semver_compare(&next, &best) > 0)
            best = next;
    }
    return best.original;
}
