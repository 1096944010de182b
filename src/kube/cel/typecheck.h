/* The faults for which the API server refuses to compile an expression. It is no full type
 * checker: a type that is not plain to see fits everywhere, so each fault that it finds is real. */
#ifndef PREFLIGHT_KUBE_CEL_TYPECHECK_H
#define PREFLIGHT_KUBE_CEL_TYPECHECK_H

#include "syntax/cel/cel.h"

/* Variables: a chain, with the innermost first. */
typedef struct Declared {
    const struct Declared *outer;
    Str name;
    const Node *schema; /* a part of a CRD's; NULL for any type */
    bool is_resource; /* so it has `apiVersion`, `kind` and `metadata`, whatever the schema says */
} Declared;

typedef enum { RESULT_ANY, RESULT_BOOL, RESULT_STRING } WantedResult;

/* The first fault of a program that parses, to follow a colon; empty if none is found. */
Str typecheck_fault(Arena *a, const CelProgram *program, const Declared *variables,
                    WantedResult wanted);

#endif
