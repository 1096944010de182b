/* YAML that is kept in a string: a ConfigMap's entry, or an Application's `values`. */
#ifndef PREFLIGHT_INPUT_GITOPS_EMBEDDED_H
#define PREFLIGHT_INPUT_GITOPS_EMBEDDED_H

#include "syntax/yaml/load.h"

/* Its nodes have their own lines where the text is written out in a block or a file, and otherwise
 * the string's span. NULL on a syntax error, which is placed likewise. */
const Node *embedded_load(Arena *a, const Node *string, YamlError *error);

#endif
