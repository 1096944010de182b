/* The images of a run. Each is read once, when it is first asked for, and then serves any thread.
 */
#ifndef PREFLIGHT_IMAGE_STORE_IMAGE_STORE_H
#define PREFLIGHT_IMAGE_STORE_IMAGE_STORE_H

#include "image/dockerfile/dockerfile.h"
#include "invocation/context.h"

typedef struct ImageStore ImageStore;

typedef enum {
    IMAGE_READ,
    IMAGE_NO_SUCH_TAG,
    IMAGE_NO_SUCH_NAME, /* which a registry may also say of a private repository */
    IMAGE_NO_BUILD,     /* for the platform asked for */
    IMAGE_UNREADABLE,
} ImageStatus;

typedef struct {
    ImageStatus status;
    /* NULL if it could not be read. With no build for the platform it is another build, whose
     * faults are worth knowing before the missing one is made. */
    const Image *image;
    PlatformList platforms; /* that it has builds for */
    StrVec names;           /* of the images in a layout or archive */
    Str why;
} ImageLookup;

/* Checks the image options, and reads the user's files on base images. NULL after a failure. */
ImageStore *image_store_new(Arena *a, const Options *options, Report *report);
/* Lists each --image that no input used. */
void image_store_finish(const Context *context, Report *report);

/* What --image, or else --pull, gives as the source of a reference; empty if neither does. */
Str image_store_source(const Context *context, Arena *a, Str reference, bool may_pull);
/* `reference` picks among the images of a layout or archive, and may be empty. An empty platform
 * means that of --platform, else the usual one. */
const ImageLookup *image_store_read(const Context *context, Str source, Str reference,
                                    Platform platform);

/* What packs and rules/images say of a published image; NULL if nothing. It lives in `a`. */
const Image *image_store_stock(const Context *context, Arena *a, Str reference);
const ImageKnowledge *image_store_knowledge(const Context *context);

/* Evaluates a Dockerfile with the run's options. Its bases come from --image, else from the rules.
 */
Dockerfile *image_store_dockerfile(const Context *context, Arena *a, const Source *source,
                                   Str target, Platform platform);

/* The source in a value of --build-context. `*name` is empty for the main context. */
Str image_options_context(Str given, Str *name);

#endif
