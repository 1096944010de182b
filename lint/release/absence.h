/* Names that the release lacks. Something else may provide them, so only some are faults. */
#ifndef PREFLIGHT_LINT_RELEASE_ABSENCE_H
#define PREFLIGHT_LINT_RELEASE_ABSENCE_H

#include "lint/release/joints.h"

typedef enum {
    ABSENCE_ELSEWHERE, /* it is in another namespace */
    ABSENCE_NEAR_MISS, /* the release nearly has that name, on an object that nothing else uses */
    ABSENCE_RENAMED,   /* the chart made it, until a trial gave it another name */
    ABSENCE_STRAY,     /* a role or an account of the release was meant, under another name */
    ABSENCE_OWN_NAME,  /* the chart made the name itself */
} AbsenceKind;

typedef struct {
    const Reference *reference;
    AbsenceKind kind;
    const Object *meant; /* NULL if it is not known, or is built into Kubernetes */
} Absence;

typedef VEC(Absence) Absences;

/* Those that are faults, and that the facts leave open. */
const Absences *lint_absences(Lint *lint);

/* Whether every cluster, or every namespace, has the target. */
bool reference_is_built_in(const Reference *reference, Str namespace);

/* Whether one looks like a slip for the other: `agnt` and `agent`, but not `db-1` and `db-2`. */
bool names_are_near(Str one, Str other);

#endif
