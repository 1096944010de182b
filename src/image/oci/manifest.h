/* The JSON documents that describe an image: indexes, manifests and configurations, in their OCI
 * and Docker forms, and the manifest.json of `docker save`. */
#ifndef PREFLIGHT_IMAGE_OCI_MANIFEST_H
#define PREFLIGHT_IMAGE_OCI_MANIFEST_H

#include "image/oci/image.h"

enum {
    MANIFEST_SIZE_LIMIT = 8 << 20, /* also of a configuration */
    MANIFEST_ENTRY_LIMIT = 1000,   /* layers, or the entries of an index */
};

#define SIZE_UNKNOWN UINT64_MAX

typedef struct ImageManifest ImageManifest;

/* Points to a blob. */
typedef struct {
    Str media_type;
    Str digest; /* valid; in `docker save`'s own format it is empty */
    uint64_t size;
    Str file; /* where a layout or archive keeps it */
    Platform platform;
    StrVec names;                  /* tags or whole references, in a layout's index */
    const ImageManifest *manifest; /* set when the manifest is no blob of its own */
} Descriptor;

typedef VEC(Descriptor) Descriptors;

struct ImageManifest {
    bool is_index;
    bool is_artifact;    /* an SBOM, a signature, a chart: set although the parse fails */
    Descriptors entries; /* manifests, without attestations; or layers, lowest first */
    Descriptor config;
};

/* On false, `*why` continues a sentence about the document. */
bool image_manifest_parse(Arena *a, Str text, ImageManifest *out, Str *why);
/* Gives an index. */
bool image_manifest_parse_docker_save(Arena *a, Str text, ImageManifest *out, Str *why);
/* Fills in the image's platform and config, and gives the digests of its unpacked layers. */
bool image_manifest_parse_config(Arena *a, Str text, Image *image, StrVec *diff_ids, Str *why);

#endif
