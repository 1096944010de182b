/* What a container starts in its image: its command, exec probes and hooks. */
#ifndef PREFLIGHT_LINT_IMAGE_CONTAINER_H
#define PREFLIGHT_LINT_IMAGE_CONTAINER_H

#include "lint/image/subject.h"

/* Whether it overrides or constrains anything that its image would otherwise settle. */
bool container_asks_of_image(const Container *container);
/* Fills in the subject's mounts and launches. */
void container_launches(Lint *lint, Arena *a, ImageSubject *subject);

#endif
