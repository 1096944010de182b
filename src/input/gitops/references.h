/* The objects that Flux's objects name, and wait for. */
#ifndef PREFLIGHT_INPUT_GITOPS_REFERENCES_H
#define PREFLIGHT_INPUT_GITOPS_REFERENCES_H

#include "input/gitops/scope.h"

/* Adds a fault for each that is not there, and for a circle of `dependsOn`. */
void references_check(Scope *s, const Object *object);

#endif
