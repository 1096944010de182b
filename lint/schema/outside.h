/* Schemas of custom resources from outside both the release and the cluster. */
#ifndef PREFLIGHT_LINT_SCHEMA_OUTSIDE_H
#define PREFLIGHT_LINT_SCHEMA_OUTSIDE_H

#include "kube/schema.h"
#include "lint/check.h"

/* The CRD that lies elsewhere in the repository, or NULL. */
const Object *outside_crd(const Lint *lint, const Object *object);
/* From --schemas. */
Schema outside_schema(const Lint *lint, const Object *object);

/* For on_given_object: adds a custom resource that no schema covers to the report's count. */
void outside_count_uncovered(Lint *lint, const Object *object);

#endif
