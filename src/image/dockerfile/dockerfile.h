/* The stages of a Dockerfile, each as an image: its base, and the changes that are made to it. */
#ifndef PREFLIGHT_IMAGE_DOCKERFILE_DOCKERFILE_H
#define PREFLIGHT_IMAGE_DOCKERFILE_DOCKERFILE_H

#include "image/dockerfile/context.h"
#include "image/dockerfile/syntax.h"
#include "image/dockerfile/words.h"
#include "image/oci/knowledge.h"

/* Past these, evaluation unwinds through guard_fail. */
enum { DOCKERFILE_CHANGE_LIMIT = 5000, DOCKERFILE_STAGE_LIMIT = 500 };

typedef enum {
    CHANGE_COPY,    /* `source` in `from` or the context, to `path` */
    CHANGE_CREATE,  /* `file`, at what the pattern `path` matches */
    CHANGE_DELETE,  /* what the pattern `path` covers */
    CHANGE_MODE,    /* of what the pattern `path` covers */
    CHANGE_INSTALL, /* the package `source` */
    CHANGE_REMOVE,  /* the packages that match `source` */
    CHANGE_LOCAL,   /* files below `path` may appear, but no tracked one unless `source` names it */
    CHANGE_OPAQUE,  /* anything may happen below `path`; `source` is the command */
} ChangeKind;

typedef struct {
    ChangeKind kind;
    Span at;
    Str path, source;
    bool uncertain;
    PackageManager manager;
    const PackageRule *rule; /* NULL if the rules do not know the package */
    bool recommends;
    const Image *from; /* NULL: the build context */
    bool into_folder, is_tree;
    ImageFile file; /* for a copy, its mode is that of --chmod */
} Change;

/* A program that the build itself starts. */
typedef struct {
    ImageCommand command;
    const Image *image; /* the stage up to there */
    StrVec mounts;
} BuildStep;

typedef enum {
    FROM_CONTEXT,
    FROM_STAGE,
    FROM_IMAGE,
    FROM_LATER_STAGE,
    FROM_NO_SUCH_INDEX
} CopyOrigin;

/* One source of a COPY or ADD, or of a RUN's bind mount. */
typedef struct {
    CopyOrigin origin;
    Str from; /* as given to --from */
    Span from_at;
    const Image *image;
    Str written, path; /* `path` is empty unless it names one file or folder */
    Span at;
} CopySource;

typedef struct Dockerfile Dockerfile;

typedef struct Stage {
    const Dockerfile *dockerfile;
    Str name;      /* in lower case; may be empty */
    Str reference; /* of the image that it starts from, through other stages too */
    const Image *base;
    Image image;
    VEC(Change) changes;
    VEC(BuildStep) steps;
    VEC(CopySource) sources;
    VEC(struct Stage *) uses;
    bool needed; /* by the target */
    bool base_known;
    /* What a stage that starts from this one inherits. */
    Variables variables, env; /* ARG and ENV; ENV alone */
    StrVec shell;
    bool has_triggers;
} Stage;

typedef struct {
    const ImageKnowledge *knowledge;
    Str target;
    StrVec build_args;     /* NAME=VALUE */
    StrVec named_contexts; /* NAME=SOURCE */
    Platform platform;     /* to build for; may be empty */
    Str context; /* a folder; if empty, the Dockerfile's own is taken when it holds every source */
    /* What a FROM or --from names; NULL if nothing is known of it, with `*why` set if it was to be
     * read and could not be. Called only during dockerfile_read. */
    const Image *(*find_image)(void *data, Str reference, Platform platform, Str *why);
    void *data;
} BuildOptions;

typedef struct {
    Str reference, why;
} UnreadImage;

/* An inferred context shows what its files are like, but the build may add others to it first. */
typedef enum { CONTEXT_UNKNOWN, CONTEXT_INFERRED, CONTEXT_GIVEN } ContextUse;

struct Dockerfile {
    VEC(UnreadImage) unreadable;
    DockerfileSyntax syntax;
    BuildOptions options;
    VEC(Stage *) stages;
    const Stage *target; /* NULL if there is no stage, or none of the name asked for */
    const BuildContext *context;
    ContextUse context_use;
};

Dockerfile *dockerfile_read(Arena *a, const Source *source, const BuildOptions *options);

#endif
