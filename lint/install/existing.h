/* What the cluster already holds under the name of one of the release's objects. */
#ifndef PREFLIGHT_LINT_INSTALL_EXISTING_H
#define PREFLIGHT_LINT_INSTALL_EXISTING_H

#include "cluster/facts/node.h"
#include "lint/check.h"

typedef struct {
    Truth exists;
    const Object *object; /* NULL unless it exists */
    /* It was read from the live cluster, so nothing is left out of it or redacted: it has its
     * `managedFields`, and a Secret has its data. Facts hold only the fields that kinds.c names. */
    bool is_whole;
    Str why; /* it is unknown, or not whole */
} Existing;

/* For an object of any kind. A live cluster is asked for it once. */
Existing existing_read(const Lint *lint, const Object *object);

/* What the cluster holds under that name when the object is sent. NULL if none is known, or if the
 * install leaves it alone (crds/) or deletes it first (a hook). */
const Object *existing_find(const Lint *lint, const Object *object);
/* The same, but NULL also if Helm refuses to touch it. */
const Object *existing_updated(const Lint *lint, const Object *object);

/* The object as the release's last revision has it. NULL if it is new, or that is not known. */
const Object *existing_in_manifest(const Lint *lint, const Object *object);

/* The release that Helm has marked it for; both are empty if there is none. */
typedef struct {
    Str name, namespace;
} HelmOwner;

HelmOwner existing_owner(const Object *existing);

#endif
