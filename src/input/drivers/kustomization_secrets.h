/* A JSON patch's `value` or a generator's literal does not look like a secret by its own line. Only
 * the build knows that it goes into a Secret. */
#ifndef PREFLIGHT_INPUT_DRIVERS_KUSTOMIZATION_SECRETS_H
#define PREFLIGHT_INPUT_DRIVERS_KUSTOMIZATION_SECRETS_H

#include "diag/report.h"
#include "kube/kustomize/kustomize.h"

/* Hides the build's `secrets` in the lines and messages of the report's findings. */
void kustomization_hide_secrets(Arena *a, const KustomizeBuild *build, Report *report);

#endif
