/* Reads an image out of a repository: picks the build, verifies each blob and indexes the layers.
 */
#ifndef PREFLIGHT_IMAGE_OCI_LOAD_H
#define PREFLIGHT_IMAGE_OCI_LOAD_H

#include "image/oci/layer.h"
#include "image/oci/repository.h"

enum { INDEX_DEPTH_LIMIT = 4 };

typedef struct {
    Str name;         /* for the image, and for progress */
    Str cache_folder; /* empty: no cache */
    uint64_t layer_size_limit;
    /* May be NULL. Must not unwind. */
    void (*progress)(void *data, Str activity, uint64_t done, uint64_t total);
    void *progress_data;
} LoadOptions;

/* One platform's image; its layers have not been read. */
typedef struct {
    Platform platform;
    Descriptor descriptor;
    bool absent; /* `docker save` lists every platform, but holds only those that were pulled */
} Build;

typedef VEC(Build) Builds;

/* The names under which a layout or archive holds images, one for each image. */
StrVec image_names(Arena *a, const Repository *repository);
/* The builds of the image with that tag or reference. An empty name takes all there are. */
bool image_builds(Arena *a, Repository *repository, Str name, Builds *out, Str *why);
/* The one that a node would pull; NULL if none would run there. */
const Build *image_best_build(const Builds *builds, Platform node);

/* NULL on failure, when `*why` names the blob and the cause. */
const Image *image_load(Arena *a, Repository *repository, const Build *build,
                        const LoadOptions *options, Str *why);

/* For image_load: indexes the layers into `out`, from the cache where it can. */
bool image_load_layers(Arena *a, Repository *repository, const Descriptors *blobs,
                       const StrVec *diff_ids, const LoadOptions *options, Layer *out, Str *why);
/* "layer 2 of 3 (sha256:0123456789ab)". */
Str image_layer_title(Arena *a, const Descriptors *blobs, size_t index);

#endif
