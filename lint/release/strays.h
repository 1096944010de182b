/* A role or an account that the release has to spare, where a reference names one that it lacks. */
#ifndef PREFLIGHT_LINT_RELEASE_STRAYS_H
#define PREFLIGHT_LINT_RELEASE_STRAYS_H

#include "lint/release/joints.h"

/* The one that was meant, however unlike its name is; or NULL. It may go through all objects of the
 * target's kind. */
const Object *stray_for(Joints *joints, const Reference *reference);

#endif
