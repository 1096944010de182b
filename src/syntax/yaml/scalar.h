/* How Kubernetes and Helm (go-yaml v2) read an unquoted scalar. */
#ifndef PREFLIGHT_SYNTAX_YAML_SCALAR_H
#define PREFLIGHT_SYNTAX_YAML_SCALAR_H

#include "syntax/yaml/node.h"

typedef struct {
    NodeKind kind;
    bool boolean;
    int64_t integer; /* NODE_INT; an integer beyond int64 is a NODE_FLOAT */
    double real;     /* NODE_INT and NODE_FLOAT; may be infinite or NaN */
} Scalar;

/* Dates and base-60 numbers stay strings. */
Scalar scalar_resolve(Str text);

/* A quick test that most keys and names pass. */
static inline bool scalar_is_surely_string(Str text)
{
    return text.len > strlen("false") && char_is_alpha(text.ptr[0]);
}

#endif
