/* The SOURCE of --image, or a PATH: docker://NAME, or a layout, archive or Dockerfile, with an
 * optional prefix as skopeo spells them (`oci:`, `oci-archive:`, `docker-archive:`) and `:TAG`. */
#ifndef PREFLIGHT_IMAGE_STORE_IMAGE_SOURCE_H
#define PREFLIGHT_IMAGE_STORE_IMAGE_SOURCE_H

#include "image/store/image_store.h"

typedef enum { SOURCE_REGISTRY, SOURCE_LOCAL, SOURCE_DOCKERFILE, SOURCE_MISSING } ImageSourceKind;

typedef struct {
    ImageSourceKind kind;
    Str location; /* a reference or a path */
    Str tag;      /* or a whole reference, within a layout or archive; a Dockerfile's stage */
} ImageSource;

ImageSource image_source_parse(Arena *a, Str text);
/* Reads it anew. The result lives in `a`. */
ImageLookup image_source_read(const Context *context, Arena *a, Str text, Str reference,
                              Platform platform);

/* Whether a folder is an OCI layout, or a file an image archive rather than a packaged chart. */
bool image_recognise(Arena *a, Str path);

#endif
