/* Go's text/template: parse files once, collect them in a set, render them many times. */
#ifndef TEMPLATE_TEMPLATE_H
#define TEMPLATE_TEMPLATE_H

#include "template/engine/ast.h"
#include "template/engine/function.h"
#include "template/engine/journal.h"
#include "template/engine/lineage.h"

/* Budgets. Past one, the render fails with TEMPLATE_ERROR_LIMIT. */
enum {
    TEMPLATE_MAX_NESTING = 1000,       /* blocks, parentheses and pipes inside each other */
    TEMPLATE_MAX_CALL_DEPTH = 2000,    /* template, include and tpl inside each other */
    TEMPLATE_MAX_SELF_INCLUDES = 1001, /* one template inside itself: Helm's own limit */
    TEMPLATE_MAX_STACK = 4 << 20,      /* bytes of C stack that the two may take together */
    TEMPLATE_MAX_STEPS = 10000000,     /* actions, calls and loop turns in one file */
    TEMPLATE_MAX_OUTPUT = 128 << 20,   /* bytes from one file */
};

typedef enum {
    TEMPLATE_ERROR_SYNTAX,
    TEMPLATE_ERROR_UNKNOWN_FUNCTION, /* `name` */
    TEMPLATE_ERROR_UNKNOWN_TEMPLATE, /* `name` */
    TEMPLATE_ERROR_NIL_POINTER,      /* field `name` of `value`, which is nil */
    TEMPLATE_ERROR_NO_FIELD,         /* field `name` of `value`, whose type has no such thing */
    TEMPLATE_ERROR_ARGUMENT_TYPE,    /* `value` was given to function `name` for an `expected` */
    TEMPLATE_ERROR_NOT_ITERABLE,     /* range over `value` */
    TEMPLATE_ERROR_CALL,             /* function `name` failed on `args` */
    TEMPLATE_ERROR_REFUSED,          /* `fail` or `required`, on `args`; `message` is the chart's */
    TEMPLATE_ERROR_LIMIT,
    TEMPLATE_ERROR_OTHER,
} TemplateErrorKind;

/* What is wrong with the text at a syntax error's `span`. */
typedef enum {
    TEMPLATE_SYNTAX_OTHER,
    TEMPLATE_SYNTAX_BAD_CHARACTER, /* straight after a name */
    TEMPLATE_SYNTAX_UNEXPECTED_TOKEN,
    TEMPLATE_SYNTAX_BAD_NUMBER,
    TEMPLATE_SYNTAX_BAD_CHARACTER_CONSTANT,
    TEMPLATE_SYNTAX_UNDEFINED_VARIABLE, /* `name` */
    TEMPLATE_SYNTAX_UNCLOSED_ACTION,
    TEMPLATE_SYNTAX_UNCLOSED_PARENTHESIS,
    TEMPLATE_SYNTAX_STRAY_END,
    TEMPLATE_SYNTAX_STRAY_ELSE,
    TEMPLATE_SYNTAX_TEXT_AFTER_COMMENT,
} TemplateSyntaxFault;

typedef struct TemplateError {
    TemplateErrorKind kind;
    TemplateSyntaxFault syntax;
    bool is_endless;    /* the limit is on recursion, which stops Helm too */
    bool follows_guess; /* Helm's engine: a `lookup` before it in this file had no answer */
    Str message;        /* in Go's words, without the place */
    Span span;        /* inside `tpl` text, a span of that text: template_error_origin places it */
    const Expr *expr; /* NULL for a syntax error */
    const Trail *trail; /* calls; in a traced render, arms too */
    Str name;
    Str cause;      /* of a failed call: the function's own words */
    Str suggestion; /* a known name near an unknown one, or empty */
    Value value;
    const GoType *expected;
    const Value *args;
    size_t arg_count;
    Value dot, root; /* `.` and `$` at that place */
} TemplateError;

typedef struct {
    const FunctionSet *functions;
    bool allow_unknown_functions; /* they parse, and RenderOptions.unknown_function runs them */
} ParseOptions;

/* Parses source->text. The result borrows the source. NULL on a syntax error. */
TemplateFile *template_parse(Arena *arena, const Source *source, const ParseOptions *options,
                             TemplateError *error);

/* Numbers the file's branches from `first` (see template_arm) and returns the next free number. */
long template_number_branches(TemplateFile *file, long first);

/* Templates by name. Read-only once built, so threads share it. */
typedef struct TemplateSet TemplateSet;

/* `options` is copied: `tpl` parses with it. */
TemplateSet *template_set_new(Arena *arena, const ParseOptions *options);

/* A set that starts with the same templates. */
TemplateSet *template_set_copy(Arena *arena, const TemplateSet *set);

/* Adds the file's top level as `name`, and its defines; each replaces an earlier template of its
 * name unless it is empty. A file may be in many sets, under many names. */
void template_set_add(TemplateSet *set, const TemplateFile *file, Str name);

const Template *template_set_find(const TemplateSet *set, Str name); /* NULL when unknown */

/* Parsed `tpl` texts, kept between renders of one set by one thread. */
typedef struct TextCache TextCache;
TextCache *text_cache_new(Arena *arena);

/* Watches a traced render. Any callback may be NULL. What they are given lives in the render's
 * arena. */
typedef struct {
    void *user;
    bool arms_only; /* a cheap mode: no lineage and no segments; only on_branch and on_enter */
    /* An if, with or range has decided. A range reports once. */
    void (*on_branch)(void *user, const Trail *arm);
    /* That arm has been left, unless by an error. */
    void (*on_branch_end)(void *user, const Trail *arm);
    /* An action has printed segment->value. The segment is gone after the call. */
    void (*on_print)(void *user, const Segment *segment);
    /* A function or method has returned. */
    void (*on_call)(void *user, const Lineage *call, const Trail *trail);
    /* A template is about to run, the file itself included. */
    void (*on_enter)(void *user, const Trail *call);
    /* It has ended, unless by an error. on_call follows for include and tpl, with their result. */
    void (*on_leave)(void *user, const Trail *call);
} Tracer;

typedef struct {
    const Tracer *tracer;  /* non-NULL makes the render traced: lineage and segments are built */
    Journal *journal;      /* NULL when changes to maps need no undoing */
    TextCache *texts;      /* NULL to parse `tpl` text anew for each file */
    bool deterministic;    /* Call.deterministic */
    bool *put_off;         /* Call.put_off */
    int helm_version;      /* Call.helm_version */
    void *host;            /* Call.host */
    struct YamlMemo *memo; /* Call.memo */
    bool strip_no_value;   /* remove "<no value>" from the file's and tpl's output, as Helm does */
    uint64_t max_steps;    /* 0 for TEMPLATE_MAX_STEPS */
    uint64_t *steps_used;  /* when non-NULL, the render adds its steps */
    Value (*unknown_function)(Call *call, const Expr *expr);
} RenderOptions;

/* Runs `template` with `dot`. On false, `*error` says why and `*out` is empty. Both live in
 * `arena`. */
bool template_render(Arena *arena, const TemplateSet *set, const Template *template, Value dot,
                     const RenderOptions *options, Output *out, TemplateError *error);

#endif
