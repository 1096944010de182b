/* What a release makes once it runs: through its custom resources, and its workloads' rights. */
#ifndef PREFLIGHT_LINT_RELEASE_MAKERS_H
#define PREFLIGHT_LINT_RELEASE_MAKERS_H

#include "lint/release/joints.h"

typedef struct {
    bool is_asked_for;     /* something in the release names it, and so is taken to make it */
    const Object *creator; /* otherwise, a workload that has the right to; may be NULL */
} Making;

/* For a reference by name whose target is not among the release's objects. */
Making making_of(Lint *lint, const Reference *reference);

/* Whether an operator or a workload may add objects of this built-in kind, such as "Pod". */
bool makers_may_add(Lint *lint, const char *kind);

#endif
