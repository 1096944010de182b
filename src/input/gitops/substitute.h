/* Flux's `postBuild`: fills the variables of a built folder in. */
#ifndef PREFLIGHT_INPUT_GITOPS_SUBSTITUTE_H
#define PREFLIGHT_INPUT_GITOPS_SUBSTITUTE_H

#include "input/gitops/scope.h"
#include "kube/kustomize/kustomize.h"

/* Changes the build's objects. A variable whose value we cannot know stays as it is written. */
void substitute_variables(Scope *s, const Object *kustomization, KustomizeBuild *build);

#endif
