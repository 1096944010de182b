/* Version ranges.
 *
 *     constraint = group ("||" group)*
 *     group      = term ((space | ",") term)*
 *     term       = [operator] version | version " - " version
 */
#include "syntax/semver/scan.h"

/* Longer spellings come first. */
static const struct {
    const char *text;
    SemverOperator op;
} operators[] = {
    {"!=", SEMVER_NOT_EQUAL},  {">=", SEMVER_GREATER_EQUAL}, {"=>", SEMVER_GREATER_EQUAL},
    {"<=", SEMVER_LESS_EQUAL}, {"=<", SEMVER_LESS_EQUAL},    {"~>", SEMVER_TILDE},
    {"=", SEMVER_EQUAL},       {">", SEMVER_GREATER},        {"<", SEMVER_LESS},
    {"~", SEMVER_TILDE},       {"^", SEMVER_CARET},
};

static bool take_operator(Str *rest, SemverOperator *op)
{
    for (size_t i = 0; i < COUNT(operators); i++) {
        Str text = str_from(operators[i].text);
        if (str_starts(*rest, text)) {
            *rest = str_trim_left(str_drop(*rest, text.len));
            *op = operators[i].op;
            return true;
        }
    }
    return false;
}

static bool take_bound(Str *rest, SemverTerm *term)
{
    Str parts[3];

    if (!semver_scan(rest, true, parts, &term->bound))
        return false;
    term->wildcard = SEMVER_WILD_NONE;
    for (int i = 0; i < 3; i++) {
        if (term->wildcard == SEMVER_WILD_NONE && STR_IN(parts[i], "", "x", "X", "*"))
            term->wildcard = (SemverWildcard)(SEMVER_WILD_MAJOR + i);
        if (term->wildcard != SEMVER_WILD_NONE)
            parts[i] = (Str){0};
    }
    return !semver_resolve(parts, &term->bound);
}

static bool take_range_dash(Str *rest)
{
    Str s = str_trim_left(*rest);

    if (s.len == rest->len || s.len < 2 || s.ptr[0] != '-' || !char_is_space(s.ptr[1]))
        return false;
    *rest = str_trim_left(str_drop(s, 1));
    return true;
}

static bool parse_group(Arena *a, Str rest, size_t group, SemverConstraint *out)
{
    for (;;) {
        SemverTerm term = {.op = SEMVER_EQUAL, .group = group};

        rest = str_trim_left(rest);
        bool has_operator = take_operator(&rest, &term.op);
        if (!take_bound(&rest, &term))
            return false;
        if (!has_operator && take_range_dash(&rest)) {
            term.op = SEMVER_GREATER_EQUAL;
            VEC_PUSH(a, out, term);
            term.op = SEMVER_LESS_EQUAL;
            if (!take_bound(&rest, &term))
                return false;
        }
        VEC_PUSH(a, out, term);

        Str next = str_trim_left(rest);
        if (next.len == 0)
            return true;
        next = str_strip_prefix(next, S(","));
        if (next.len == rest.len)
            return false;
        rest = next;
    }
}

bool semver_constraint_parse(Arena *a, Str text, SemverConstraint *out, Str *error)
{
    SemverConstraint terms = {0};

    for (size_t group = 0;; group++) {
        size_t end = str_find(text, S("||"));
        Str piece = str_slice(text, 0, end);

        if (!parse_group(a, piece, group, &terms)) {
            *error = str_format(a, "improper constraint: %.*s", STR_ARG(piece));
            return false;
        }
        if (end == STR_NONE)
            break;
        text = str_drop(text, end + 2);
    }
    *out = terms;
    return true;
}

static bool differs(const Semver *v, const SemverTerm *term)
{
    const Semver *bound = &term->bound;

    if (term->wildcard == SEMVER_WILD_MINOR)
        return v->major != bound->major;
    if (term->wildcard == SEMVER_WILD_PATCH)
        return v->major != bound->major || v->minor != bound->minor ||
               !str_eq(v->prerelease, bound->prerelease);
    return semver_compare(v, bound) != 0;
}

/* Compares only the numbers before the wildcard; a wild major number compares as 0.0. */
static bool is_past_wildcard(const Semver *v, const SemverTerm *term)
{
    if (v->major != term->bound.major)
        return v->major > term->bound.major;
    return term->wildcard != SEMVER_WILD_MINOR && v->minor > term->bound.minor;
}

static bool within_tilde(const Semver *v, const SemverTerm *term)
{
    const Semver *bound = &term->bound;

    if (term->wildcard <= SEMVER_WILD_MAJOR && !bound->major && !bound->minor && !bound->patch)
        return true;
    return v->major == bound->major &&
           (v->minor == bound->minor || term->wildcard == SEMVER_WILD_MINOR);
}

static bool within_caret(const Semver *v, const SemverTerm *term)
{
    const Semver *bound = &term->bound;

    if (v->major != bound->major)
        return false;
    if (bound->major > 0 || term->wildcard == SEMVER_WILD_MINOR)
        return true;
    if (v->minor != bound->minor)
        return false;
    return bound->minor > 0 || term->wildcard == SEMVER_WILD_PATCH || v->patch == bound->patch;
}

static bool term_holds(const Semver *v, const SemverTerm *term)
{
    int order = semver_compare(v, &term->bound);

    switch (term->op) {
    case SEMVER_EQUAL:
        return term->wildcard == SEMVER_WILD_NONE ? order == 0
                                                  : order >= 0 && within_tilde(v, term);
    case SEMVER_NOT_EQUAL:
        return differs(v, term);
    case SEMVER_GREATER:
        return term->wildcard <= SEMVER_WILD_MAJOR ? order > 0 : is_past_wildcard(v, term);
    case SEMVER_GREATER_EQUAL:
        return order >= 0;
    case SEMVER_LESS:
        return order < 0;
    case SEMVER_LESS_EQUAL:
        return term->wildcard == SEMVER_WILD_NONE ? order <= 0 : !is_past_wildcard(v, term);
    case SEMVER_TILDE:
        return order >= 0 && within_tilde(v, term);
    case SEMVER_CARET:
        return order >= 0 && within_caret(v, term);
    }
    return false;
}

bool semver_satisfies(const Semver *version, const SemverConstraint *constraint)
{
    const SemverTerm *terms = constraint->items;

    for (size_t i = 0; i < constraint->len;) {
        bool holds = true, admitted = version->prerelease.len == 0;

        for (size_t group = terms[i].group; i < constraint->len && terms[i].group == group; i++) {
            holds &= term_holds(version, &terms[i]);
            admitted |= terms[i].bound.prerelease.len > 0;
        }
        if (holds && admitted)
            return true;
    }
    return false;
}
