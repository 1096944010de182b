/* The RUN instructions of a Dockerfile, as subjects. */
#ifndef PREFLIGHT_LINT_IMAGE_BUILD_STEP_H
#define PREFLIGHT_LINT_IMAGE_BUILD_STEP_H

#include "lint/image/subject.h"

/* Visits the first RUN of each stage that cannot start; the build ends there. */
void build_steps_visit(Lint *lint, const Dockerfile *dockerfile, SubjectVisitor *visit);

/* Defines a check's on_dockerfile from its visitor. */
#define BUILD_STEP_HOOK(visit)                                          \
    static void on_dockerfile(Lint *lint, const Dockerfile *dockerfile) \
    {                                                                   \
        build_steps_visit(lint, dockerfile, visit);                     \
    }

/* Whether to check a stage: with --target, only those that the build would go through. */
bool build_includes(const Dockerfile *dockerfile, const Stage *stage);

#endif
