/* The resources that a role can name: those built in, and those of the CRDs that are known. */
#ifndef PREFLIGHT_LINT_OBJECT_RESOURCES_H
#define PREFLIGHT_LINT_OBJECT_RESOURCES_H

#include "lint/check.h"

typedef struct Resource {
    Str group, plural, kind;
    bool is_namespaced;
    int removed;                     /* the first minor version that lacks it, or KUBE_NEVER */
    const struct Resource *namesake; /* the next with this plural, in another group */
} Resource;

typedef VEC(const Resource *) Resources;

/* The first with that plural; NULL if there is none. */
const Resource *resources_named(Lint *lint, Str plural);
const Resource *resources_find(Lint *lint, Str group, Str plural);
/* NULL for a group of which nothing is known. */
const Resources *resources_of_group(Lint *lint, Str group);

#endif
