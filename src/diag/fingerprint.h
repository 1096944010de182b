/* Names a finding so that it is known again after lines have moved. Baselines and CI services
 * store these names, so the way they are made must not change. */
#ifndef PREFLIGHT_DIAG_FINGERPRINT_H
#define PREFLIGHT_DIAG_FINGERPRINT_H

#include "base/core/map.h"
#include "diag/finding.h"

/* Sixteen hex digits from the rule, the object and the words of the line. `file` is the
 * finding's file, spelled so that it does not depend on the working directory. */
Str fingerprint_of(Arena *a, const Finding *f, Str file);

/* The same without what a new version changes: the object's name, and version numbers and digests
 * in the line and the file's path. */
Str fingerprint_shape(Arena *a, const Finding *f, Str file);

/* fingerprint_of with ":1", ":2"... added, to tell apart the findings that share one. `seen` starts
 * empty and counts them. */
Str fingerprint_unique(Arena *a, Map *seen, const Finding *f, Str file);

#endif
