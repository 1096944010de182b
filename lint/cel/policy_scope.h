/* The variables that an admission policy's expressions get for one request. */
#ifndef PREFLIGHT_LINT_CEL_POLICY_SCOPE_H
#define PREFLIGHT_LINT_CEL_POLICY_SCOPE_H

#include "lint/cluster/admission.h"
#include "syntax/cel/cel.h"

/* `object`, `oldObject`, `request`, `namespaceObject` and `authorizer`, in that order. A scope that
 * `is_masked` holds no secret, and is for messages. */
const CelScope *policy_scope_of_request(Lint *lint, Arena *a, const Admission *request,
                                        bool is_masked);
/* Adds `params`, which may be NULL, and the policy's `variables`. */
const CelScope *policy_scope_of_policy(Lint *lint, Arena *a, const CelScope *outer,
                                       const Object *policy, const Object *params, bool is_masked);

#endif
