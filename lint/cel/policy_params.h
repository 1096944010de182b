/* The objects that a binding hands to its policy as `params`. */
#ifndef PREFLIGHT_LINT_CEL_POLICY_PARAMS_H
#define PREFLIGHT_LINT_CEL_POLICY_PARAMS_H

#include "lint/cluster/admission.h"

typedef struct {
    Objects objects;
    bool some_are_shipped; /* by the release, so they may not be there yet */
    Str why_unknown;       /* there may be others; may be empty */
} PolicyParams;

/* `kind` is the policy's paramKind, and `reference` the binding's paramRef. */
PolicyParams policy_params_find(Lint *lint, const Admission *request, const Node *kind,
                                const Node *reference);

#endif
