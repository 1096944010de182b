/* How far the target's version can be trusted. */
#ifndef PREFLIGHT_LINT_SCHEMA_TARGET_H
#define PREFLIGHT_LINT_SCHEMA_TARGET_H

#include "cluster/facts/facts.h"
#include "lint/check.h"

/* Neither a flag nor the facts name a version, so the real cluster may be a newer one. */
static inline bool target_is_assumed(const Lint *lint)
{
    const Context *context = lint->context;
    return !context->options->kube_version.len && !context->facts->version.len &&
           lint->release->kube_minor == context->kube_minor;
}

/* For what only a version later than the target has. */
static inline void target_excuse_newer(const Lint *lint, Diag *d)
{
    if (!target_is_assumed(lint))
        return;
    d->severity = SEVERITY_WARNING;
    diag_note(d, "the cluster's version is not known; give it with --kube-version");
}

#endif
