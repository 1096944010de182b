/* Which schema the API server will hold a kind to. The rules and the search all ask here. */
#ifndef PREFLIGHT_LINT_SCHEMA_KIND_SCHEMA_H
#define PREFLIGHT_LINT_SCHEMA_KIND_SCHEMA_H

#include "kube/schema.h"
#include "lint/check.h"

typedef enum {
    KIND_UNKNOWN,
    KIND_BUILT_IN,
    KIND_FROM_CRD,
    KIND_FROM_CLUSTER, /* its OpenAPI document */
    KIND_FROM_FOLDER,  /* of --schemas */
    KIND_FROM_OUTLINE, /* a pack's, which proves nothing */
} KindSource;

typedef struct {
    KindSource source;
    Schema schema; /* takes anything when the kind is unknown */
    const Object *crd;
} KindSchema;

/* Reads only the object's `apiVersion` and `kind`, and which file it is in. */
KindSchema kind_schema(const Lint *lint, const Object *object);

#endif
