/* Kubernetes' library for semantic versions. Unlike Helm it takes only the full form, unless it
 * is asked to normalize. */
#include "base/core/buf.h"
#include "syntax/cel/function.h"
#include "syntax/semver/semver.h"

static int compare(const void *a, const void *b)
{
    return semver_compare(a, b);
}

static const CelOpaqueType version_type = {"kubernetes.Semver", 'V', compare};

/* "v01.2" becomes "1.2.0". A short version may have no prerelease. */
static Str normalized(Arena *a, Str text)
{
    Buf out = {.arena = a};
    Str rest = str_strip_prefix(text, S("v"));
    for (int i = 0; i < 3; i++) {
        Str part = rest;
        bool has_more = i < 2 && str_cut(rest, '.', &part, &rest);
        while (part.len > 1 && part.ptr[0] == '0' && char_is_digit(part.ptr[1]))
            part = str_drop(part, 1);
        buf_printf(&out, "%s%.*s", i ? "." : "", STR_ARG(part));
        if (has_more)
            continue;
        if (i < 2 && str_leading_digits(part) < part.len)
            return S("");
        rest = S("0");
    }
    return buf_str(&out);
}

static CelValue parse(const CelCall *call)
{
    Str text = call->args[0].text;
    Semver version;
    if (call->count == 2 && call->args[1].truth)
        text = normalized(call->arena, text);
    if (!semver_parse(text, &version, NULL) || !str_eq(semver_format(call->arena, &version), text))
        return cel_parsed(call, cel_error(S("this string is no semantic version")));
    return cel_parsed(call, cel_opaque(call->arena, &version_type, &version, sizeof version));
}

static CelValue number(const CelCall *call)
{
    const Semver *version = call->args[0].opaque.data;
    const uint64_t numbers[] = {version->major, version->minor, version->patch};
    return cel_int((int64_t)numbers[call->variant]);
}

const CelFunction cel_versions[] = {
    {"semver", "s", parse, CEL_PARSE},
    {"semver", "sb", parse, CEL_PARSE},
    {"isSemver", "s", parse, CEL_TRY},
    {"isSemver", "sb", parse, CEL_TRY},
    {"major", "V.", number, 0},
    {"minor", "V.", number, 1},
    {"patch", "V.", number, 2},
    {"compareTo", "V.V", cel_compare_opaque, CEL_THREE_WAY},
    {"isLessThan", "V.V", cel_compare_opaque, CEL_LESS},
    {"isGreaterThan", "V.V", cel_compare_opaque, CEL_GREATER},
    {0},
};
