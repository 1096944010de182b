/* Evaluates CEL as Kubernetes does. It needs no types in advance: the server has checked those of
 * any expression that it stores. What we cannot evaluate is unknown, never true. */
#ifndef PREFLIGHT_SYNTAX_CEL_CEL_H
#define PREFLIGHT_SYNTAX_CEL_CEL_H

#include "syntax/cel/value.h"

enum {
    CEL_TEXT_LIMIT = 100000, /* bytes of one expression */
    CEL_DEPTH_LIMIT = 250,   /* of its nesting */
    /* A step is an operator, an item of a list, or a few bytes of text. */
    CEL_STEP_LIMIT = 2000000,
    CEL_READS_KEPT = 6,
};

typedef struct CelExpr CelExpr;
typedef struct CelFunction CelFunction;

/* The functions that expressions may call, and the expressions parsed so far. For one thread. */
typedef struct CelEnvironment CelEnvironment;

/* It has CEL's own functions, and those of Kubernetes' libraries that know nothing of Kubernetes.
 * `more` is a NULL-terminated list of further libraries, or NULL. */
CelEnvironment *cel_environment_new(Arena *a, const CelFunction *const *more);

typedef struct {
    const CelExpr *root; /* NULL if it does not parse, or calls a function that we lack */
    Str problem;         /* why */
    bool is_malformed;   /* it breaks CEL's grammar, and so no server takes it */
    Str lacked_function; /* the name, if that is the problem */
    Map names;           /* the identifiers that it mentions */
} CelProgram;

/* Parses each text once. The result lives as long as the environment. */
const CelProgram *cel_compile(CelEnvironment *environment, Str text);

/* Variables: a chain, with the innermost first. */
typedef struct CelScope {
    const struct CelScope *outer;
    Str name;
    CelValue value;
} CelScope;

typedef struct {
    CelValue value;
    /* The origin of what it looked at last, which is what decided: in `self.all(p, p.port > 0)`,
     * the port that is 0. For an absent field, the map that lacks it. May be NULL. */
    const Node *place;
    const Node *reads[CEL_READS_KEPT]; /* the last scalars that it read, the newest first */
    size_t read_count;
} CelResult;

/* The result lives in `a`. The steps are also spent on the thread's meter (effort.h). */
CelResult cel_evaluate(Arena *a, CelEnvironment *environment, const CelProgram *program,
                       const CelScope *scope);

/* `a == b`: a boolean, or a fault. */
CelValue cel_same(Arena *scratch, CelValue a, CelValue b);

#endif
