/* Private to parse.c and parse_expr.c: the state of one file's parse. */
#ifndef TEMPLATE_PARSER_H
#define TEMPLATE_PARSER_H

#include "base/core/map.h"
#include "template/engine/lexer.h"

/* A name that Go's parser accepts but that has no value at run time has SLOT_UNDEFINED. */
typedef struct {
    Variable variable;
    size_t shadowed; /* what `Scope.innermost` held for this name before */
} Binding;

/* The variables of the template being parsed. */
typedef struct {
    VEC(Binding) bindings;
    Map innermost; /* name to its binding's index plus one */
    uint32_t slot_count;
    int range_depth;
} Scope;

typedef struct {
    Lexer lexer;
    Arena *arena;
    const ParseOptions *options;
    TemplateFile *file;
    Scope scope;
    int nesting;
    VEC(const Expr *) operands; /* a stack, shared by the commands being read */
    VEC(Name) names;
    VEC(const Template *) defines;
    Map defined;
    VEC(const Statement *) branches;
    VEC(Expr *) unknown_calls;
} Parser;

/* Reads a pipeline up to the token `end`, which stays current. `context` is for messages. */
const Expr *parse_pipeline(Parser *p, const char *context, TokenKind end);

/* Counts one more level of nesting; the caller lowers p->nesting again. */
void parser_descend(Parser *p);

_Noreturn void parser_unexpected(Parser *p, const char *context);

/* Ends the variables declared since there were `mark` bindings. With `keep_names` they still
 * parse, as an `if` body's do in its `else`. */
void parser_end_scope(Parser *p, size_t mark, bool keep_names);

#endif
