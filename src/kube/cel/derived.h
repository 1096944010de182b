/* The values of built-in objects that the server works out from other values. */
#ifndef PREFLIGHT_KUBE_CEL_DERIVED_H
#define PREFLIGHT_KUBE_CEL_DERIVED_H

#include "kube/cel/view.h"

/* The server rewrites a quantity in its shortest form: 0.5 as `500m`, `1024Mi` as `1Gi`. */
CelValue derive_quantity(Arena *a, const Node *node);
/* Completes `value`, the view of the struct `name` that was written as `node`. */
void derive_fields(const View *view, CelValue value, Str name, const Node *node, const Node *live);

#endif
