/* What the image checks look at: an image together with the way in which it is run. */
#ifndef PREFLIGHT_LINT_IMAGE_SUBJECT_H
#define PREFLIGHT_LINT_IMAGE_SUBJECT_H

#include "image/store/image_store.h"
#include "lint/cluster/survey.h"
#include "lint/image/launch.h"

/* A container has one subject for each platform among its nodes. */
typedef struct {
    const Image *image;        /* never NULL; it may know nothing */
    const ImageLookup *lookup; /* NULL unless it has a source */
    Str name;                  /* "image `REF`", or "the image" */
    Span at;
    Components components;
    VEC(Launch) launches;

    /* For a container. */
    const Container *container;
    const Workload *workload;
    ClusterNodes nodes;
    Platform platform; /* of those nodes, or that the pod selects */
    bool is_only_platform;
    bool awaits_labels; /* so only some of those nodes may get the pod */
    StrVec mounts;
} ImageSubject;

typedef void SubjectVisitor(Lint *lint, const ImageSubject *subject);

/* Every container of the release. */
void subjects_visit(Lint *lint, SubjectVisitor *visit);
/* An image with its own entry point. */
void subject_visit_image(Lint *lint, const Image *image, SubjectVisitor *visit);

/* Defines a check's on_environment from its visitor. */
#define SUBJECT_ENVIRONMENT_HOOK(visit)                            \
    static void on_environment(Lint *lint, const Release *release) \
    {                                                              \
        (void)release;                                             \
        subjects_visit(lint, visit);                               \
    }

/* The same, and its on_image. */
#define SUBJECT_HOOKS(visit)                             \
    SUBJECT_ENVIRONMENT_HOOK(visit)                      \
    static void on_image(Lint *lint, const Image *image) \
    {                                                    \
        subject_visit_image(lint, image, visit);         \
    }

/* A field of the container's securityContext, or else of the pod's. */
const Node *subject_security(const ImageSubject *subject, const char *key);
/* Whether the subject runs on a VM; `nodes` gets those that decide it. */
Virtualization subject_virtualization(Lint *lint, const ImageSubject *subject, ClusterNodes *nodes);
/* Says in a note how we know what the image holds, unless it was read. */
void subject_cite(const ImageSubject *subject, const ImageFile *file, Diag *d);
/* "add `RUN apt-get ...`": how to get a package into the image. */
Str subject_install_advice(Arena *a, const ImageSubject *subject, Str package);

#endif
