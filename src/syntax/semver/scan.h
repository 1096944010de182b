/* The part of the version grammar that versions and constraints share. */
#ifndef PREFLIGHT_SYNTAX_SEMVER_SCAN_H
#define PREFLIGHT_SYNTAX_SEMVER_SCAN_H

#include "syntax/semver/semver.h"

/* Takes [v]A[.B[.C]][-pre][+meta] off the front of `*rest`, where A, B and C are runs of digits
 * and, with `wildcards`, of x, X, * and |. Absent parts are empty. The numbers of `*out` stay 0. */
bool semver_scan(Str *rest, bool wildcards, Str parts[3], Semver *out);

/* Fills in the numbers and checks the prerelease. Returns the fault, or NULL. */
const char *semver_resolve(const Str parts[3], Semver *version);

#endif
