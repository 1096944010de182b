/* Versions and version ranges as Helm reads them (the Masterminds dialect of Semantic Versioning).
 */
#ifndef PREFLIGHT_SYNTAX_SEMVER_SEMVER_H
#define PREFLIGHT_SYNTAX_SEMVER_SEMVER_H

#include "base/core/str.h"

/* The strings are views into the text that was parsed. */
typedef struct {
    uint64_t major, minor, patch;
    Str prerelease, metadata; /* without their - and + */
    Str original;
} Semver;

/* Lenient, as Helm is: "v1", "1.2" and "01.2.3" are versions. `error` may be NULL. */
bool semver_parse(Str text, Semver *out, const char **error);
/* Negative, zero or positive. Metadata does not count. */
int semver_compare(const Semver *a, const Semver *b);
/* The canonical form: no "v", three numbers. */
Str semver_format(Arena *a, const Semver *version);

typedef enum {
    SEMVER_EQUAL,
    SEMVER_NOT_EQUAL,
    SEMVER_GREATER,
    SEMVER_GREATER_EQUAL,
    SEMVER_LESS,
    SEMVER_LESS_EQUAL,
    SEMVER_TILDE,
    SEMVER_CARET,
} SemverOperator;

/* The first part of a bound that is left out or written x, X or *. */
typedef enum {
    SEMVER_WILD_NONE,
    SEMVER_WILD_MAJOR,
    SEMVER_WILD_MINOR,
    SEMVER_WILD_PATCH
} SemverWildcard;

typedef struct {
    SemverOperator op;
    Semver bound; /* wild parts are 0 */
    SemverWildcard wildcard;
    size_t group; /* which side of the `||`s, from 0 */
} SemverTerm;

/* Holds when every term of some group does. Terms are in the order written. */
typedef VEC(SemverTerm) SemverConstraint;

/* ">=1.21-0 <2", "^1.2 || ~3.4.x", "1 - 2". The result borrows `text` and lives in `a`. */
bool semver_constraint_parse(Arena *a, Str text, SemverConstraint *out, Str *error);
/* A prerelease satisfies only a group that names a prerelease itself. */
bool semver_satisfies(const Semver *version, const SemverConstraint *constraint);

#endif
