/* Built objects as text. */
#ifndef PREFLIGHT_KUBE_KUSTOMIZE_OUTPUT_H
#define PREFLIGHT_KUBE_KUSTOMIZE_OUTPUT_H

#include "syntax/yaml/node.h"

/* The ten characters that follow the name of a generated ConfigMap or Secret. */
Str output_name_hash(Arena *a, const Node *root);

#endif
