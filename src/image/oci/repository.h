/* Where an image's blobs are kept: a folder, an archive or a registry. Nothing that comes out of a
 * repository has been verified. */
#ifndef PREFLIGHT_IMAGE_OCI_REPOSITORY_H
#define PREFLIGHT_IMAGE_OCI_REPOSITORY_H

#include "image/oci/manifest.h"
#include "image/oci/reference.h"

/* A layer to be streamed. */
typedef struct LayerFetch {
    const Descriptor *blob;
    /* False, with `why` set, if the layer is bad or the stream fails. */
    bool (*read)(struct LayerFetch *fetch, Stream bytes);
    void *context;
    bool done;
    bool interrupted; /* the stream failed, so another try may succeed */
    Str why;
} LayerFetch;

typedef struct Repository Repository;
struct Repository {
    /* The index of a layout or archive, or what the registry has under the reference. */
    ImageManifest root;
    /* A manifest, or else a configuration. */
    bool (*document)(Repository *self, const Descriptor *blob, bool is_manifest, Str *bytes,
                     Str *why);
    /* Reads each fetch that is not done, in any order, and stops at one that fails. */
    void (*layers)(Repository *self, LayerFetch *fetches, size_t count);
    /* Changes when the local file that holds the blob does. NULL for a registry. */
    Str (*stamp)(Repository *self, const Descriptor *blob);
};

/* An OCI layout or the output of `docker save`, as a folder or a tar archive. NULL on failure. */
Repository *repository_open_local(Arena *a, Str path, Str *why);
/* Whether repository_open_local is the reader for this path. It does not read far. */
bool repository_is_local(Arena *a, Str path);

typedef struct {
    Str ca_file;
    StrVec plain_http; /* hosts */
    Str helm_logins;   /* for a chart: the file of `helm registry login`, asked before Docker's */
} RegistryOptions;

typedef enum { REGISTRY_FAILED, REGISTRY_NO_SUCH_TAG, REGISTRY_NO_SUCH_NAME } RegistryFailure;

/* NULL on failure. */
Repository *repository_open_registry(Arena *a, const ImageRef *ref, const RegistryOptions *options,
                                     RegistryFailure *failure, Str *why);

#endif
