/* A parsed expression. Operators are calls, and macros are nodes of their own. */
#ifndef PREFLIGHT_SYNTAX_CEL_TREE_H
#define PREFLIGHT_SYNTAX_CEL_TREE_H

#include "syntax/cel/function.h"

/* With the operands of each. */
typedef enum {
    CEL_EXPR_LITERAL,
    CEL_EXPR_NAME,
    CEL_EXPR_ACCESS, /* container, key */
    CEL_EXPR_CALL,   /* the arguments */
    CEL_EXPR_AND,    /* two or more */
    CEL_EXPR_OR,
    CEL_EXPR_CHOICE, /* condition, then, else */
    CEL_EXPR_LIST,   /* the items */
    CEL_EXPR_MAP,    /* key, value, key, value... */
    CEL_EXPR_MACRO,  /* range, a filter if it has one, body */
} CelExprKind;

typedef enum {
    CEL_ALL,
    CEL_EXISTS,
    CEL_EXISTS_ONE,
    CEL_FILTER,
    CEL_TO_LIST, /* map and transformList */
    CEL_TO_MAP,
    CEL_TO_ENTRIES,
    CEL_SORT_BY,
    CEL_OPTIONAL_MAP,
    CEL_OPTIONAL_FLAT_MAP,
} CelMacro;

typedef VEC(CelExpr *) CelExprs;

struct CelExpr {
    CelExprKind kind;
    CelExprs operands;
    int height;
    bool is_optional; /* as an item or a map's value: `[?x]`, `{?key: x}` */
    union {
        CelValue literal;
        Str name;
        struct {
            CelAccess access;
            bool is_field; /* `a.b`, not `a[b]` */
        };
        CelOverloads overloads;
        struct {
            CelMacro macro;
            Str first, second; /* its variables; `second` may be empty */
        };
    };
};

CelProgram *cel_parse(Arena *a, const CelEnvironment *environment, Str text);
/* Turns a call of a macro, with the receiver as its first operand, into its node. False if it is
 * no macro. */
bool cel_expand_macro(CelExpr *call, Str name);

bool cel_is_type_name(Str name);
CelValue cel_eval(CelRun *run, const CelExpr *expr, const CelScope *scope);
CelValue cel_eval_macro(CelRun *run, const CelExpr *expr, const CelScope *scope);
/* `items`, in the order of `keys`. */
CelValue cel_sort(CelRun *run, const CelList *items, const CelList *keys);

#endif
