/* A parsed template. Read-only once parsed, so threads share it. */
#ifndef TEMPLATE_AST_H
#define TEMPLATE_AST_H

#include "base/core/source.h"
#include "template/engine/value.h"

typedef struct Expr Expr;
typedef struct Statement Statement;
typedef struct TemplateFile TemplateFile;

typedef enum {
    EXPR_DOT,
    EXPR_NIL,
    EXPR_CONSTANT, /* a string, number, character or boolean */
    EXPR_VARIABLE,
    EXPR_FIELD, /* .a.b, $x.a.b or (pipeline).a.b; with arguments, the last name is a method */
    EXPR_CALL,
    EXPR_GROUP, /* a pipeline in parentheses, or one that sets variables */
} ExprKind;

typedef struct {
    Str name;
    uint32_t hash;
} Name;

enum { SLOT_UNDEFINED = -1 };

/* Each declaration has its own slot in its template's frame. `$` is slot 0. */
typedef struct {
    Str name; /* with its $ */
    int slot;
} Variable;

/* A pipe is stored as a call: `x | f a` is `f a x` with `piped` set. */
struct Expr {
    uint8_t kind; /* an ExprKind */
    bool piped;   /* the last argument came through a pipe, and is evaluated first */
    uint32_t arg_count;
    Span span; /* from the command's first word to its last written argument */
    const Expr *const *args;
    union {
        Value constant; /* typed as for an interface{} parameter */
        Variable variable;
        struct {
            const Expr *base; /* NULL for dot */
            const Name *names;
            uint32_t count;
        } field;
        struct {
            const Function *function; /* NULL when unknown and ParseOptions allowed that */
            Str name;
        } call;
        struct {
            const Expr *inner;
            const Variable *variables; /* two only in a range: key, then element */
            uint32_t variable_count;
            bool assigns; /* = rather than := */
        } group;
    } as;
};

typedef enum {
    STATEMENT_TEXT,
    STATEMENT_PRINT,
    STATEMENT_SET, /* an action that only declares or assigns a variable */
    STATEMENT_IF,
    STATEMENT_WITH,
    STATEMENT_RANGE,
    STATEMENT_TEMPLATE, /* `template`, and the call that a `block` makes */
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
} StatementKind;

struct Statement {
    uint8_t kind; /* a StatementKind */
    Span span;    /* text: what is left after trimming; otherwise the opening {{ ... }} */
    const Statement *next;
    const Expr *expr; /* NULL for text, break, continue and a `template` without data */
    union {
        Str text;
        Name callee;
        struct {
            const Statement *body;      /* NULL when empty */
            const Statement *otherwise; /* `else if` is an `if` alone in here */
            const TemplateFile *file;
            uint32_t index;                 /* in file->branches */
            uint32_t else_start, end_start; /* offsets of those actions; 0 without an else */
        } branch;
    } as;
};

/* A file's top level, or one `define` or `block`. */
typedef struct Template {
    Name name; /* empty for a file's top level */
    const Statement *body;
    const TemplateFile *file;
    uint32_t slot_count;
    bool is_empty; /* only white space: it does not replace another of its name */
} Template;

enum { BRANCH_UNNUMBERED = -1 };

struct TemplateFile {
    const Source *source;
    const Template *root;
    const Template *const *defines;
    size_t define_count;
    const Statement *const *branches; /* every if, with and range, in source order */
    size_t branch_count;
    Expr *const *unknown_calls; /* the owner may give them a function before sharing the file */
    size_t unknown_call_count;
    bool is_text;      /* parsed from a string by `tpl`: its spans are in no file */
    long first_branch; /* BRANCH_UNNUMBERED until template_number_branches */
};

/* Arms are numbered across files: 2n for branch n's body, 2n + 1 for its else, written or not. A
 * branch inside `tpl` text gives -1. */
static inline long template_arm(const Statement *branch, bool body)
{
    long first = branch->as.branch.file->first_branch;
    return first < 0 ? -1 : 2 * (first + (long)branch->as.branch.index) + !body;
}

#endif
