/* Checks what Flux's and Argo CD's objects ask for. The objects themselves are their driver's. */
#ifndef PREFLIGHT_INPUT_DRIVERS_GITOPS_H
#define PREFLIGHT_INPUT_DRIVERS_GITOPS_H

#include "invocation/input.h"
#include "kube/kustomize/kustomize.h"

void gitops_check_objects(Arena *a, const Context *context, const Input *input,
                          const Objects *objects, Report *report);

/* The same for a build, whose variables it first fills in if Flux deploys it. */
void gitops_check_build(Arena *a, const Context *context, const Input *input, KustomizeBuild *build,
                        Report *report);

#endif
