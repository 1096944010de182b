/* Image references, completed as a container runtime completes them. */
#ifndef PREFLIGHT_IMAGE_OCI_REFERENCE_H
#define PREFLIGHT_IMAGE_OCI_REFERENCE_H

#include "base/core/str.h"

typedef struct {
    Str registry;   /* "docker.io" when none is written */
    Str repository; /* with "library/" for Docker Hub's official images */
    Str tag;        /* "latest" when there is neither a tag nor a digest */
    Str digest;
} ImageRef;

/* On false, `*why` says what is wrong with the text. `why` may be NULL. */
bool image_ref_parse(Arena *a, Str text, ImageRef *out, Str *why);
/* The whole reference: "docker.io/library/debian:12". */
Str image_ref_text(Arena *a, const ImageRef *ref);
/* Without the tag and digest, and as people write it: "debian", "gcr.io/distroless/static". */
Str image_ref_familiar(Arena *a, const ImageRef *ref);
/* The same image: by digest if both have one, else by tag. */
bool image_ref_matches(const ImageRef *a, const ImageRef *b);

#endif
