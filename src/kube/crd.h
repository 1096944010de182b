/* Reads CustomResourceDefinitions, both v1 and v1beta1. */
#ifndef PREFLIGHT_KUBE_CRD_H
#define PREFLIGHT_KUBE_CRD_H

#include "kube/object.h"
#include "kube/schema.h"

/* The first of `crds` that defines the kind, or NULL. */
const Object *crd_find(const Objects *crds, Str group, Str kind);
/* The same from `*index` on, which it moves past the result. */
const Object *crd_next(const Objects *crds, Str group, Str kind, size_t *index);
/* Its entry in spec.versions, served or not; NULL when there is none. */
const Node *crd_version(const Object *crd, Str version);
/* Whether `status` is a subresource, so that the server ignores it in a manifest. */
bool crd_drops_status(const Object *crd, Str version);
/* Takes anything when `crd` is NULL, or has no schema for that version. */
Schema crd_schema(const Object *crd, Str version);

#endif
