/* The folder that a Dockerfile copies from, less what .dockerignore leaves out. */
#ifndef PREFLIGHT_IMAGE_DOCKERFILE_CONTEXT_H
#define PREFLIGHT_IMAGE_DOCKERFILE_CONTEXT_H

#include "image/oci/image.h"

typedef struct {
    Str folder;
    Str ignore_file; /* empty if there is none */
    StrVec ignored;  /* patterns, as absolute paths; `!` takes one back */
} BuildContext;

BuildContext *build_context_open(Arena *a, Str folder, Str dockerfile);
/* `path` is clean, and absolute within the context. Nothing outside the folder is read. */
ImageFile build_context_find(const BuildContext *context, Arena *a, Str path);
/* A name beside `path` that is spelled almost like it; empty if there is none. */
Str build_context_nearest(const BuildContext *context, Arena *a, Str path);

/* The value of a named context may also be `docker-image://NAME`, a URL or a Git address. */
static inline bool build_context_is_folder(Str source)
{
    return !str_contains(source, S("://")) && !str_starts(source, S("git@"));
}

/* A folder as something that COPY --from reads. */
const Image *build_context_as_image(Arena *a, Str folder);

/* Whether a pattern matches an absolute path, or a folder above it. */
bool glob_covers(Str pattern, Str path);

#endif
