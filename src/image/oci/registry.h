/* The pull side of an OCI registry, for images and for whatever else is kept there. */
#ifndef PREFLIGHT_IMAGE_OCI_REGISTRY_H
#define PREFLIGHT_IMAGE_OCI_REGISTRY_H

#include "image/oci/repository.h"

enum { REGISTRY_TAG_PAGE_LIMIT = 1000 };

typedef struct Registry Registry;

/* For the repository that `ref` names. Nothing is contacted yet. */
Registry *registry_new(Arena *a, const ImageRef *ref, const RegistryOptions *options);

/* These two verify what they return. `name` is a tag or a digest. */
bool registry_manifest(Registry *r, Str name, Str *bytes, Str *why);
bool registry_blob(Registry *r, Str digest, size_t limit, Str *bytes, Str *why);

bool registry_tags(Registry *r, StrVec *tags, Str *why);

#endif
