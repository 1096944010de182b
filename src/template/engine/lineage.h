/* Where values and output came from. Only a traced render builds this, in the render's arena. The
 * source map walks it to place a finding; the explorer reads conditions from it. */
#ifndef TEMPLATE_LINEAGE_H
#define TEMPLATE_LINEAGE_H

#include "template/engine/ast.h"

typedef struct Trail Trail;

typedef enum { TRAIL_BRANCH, TRAIL_TEMPLATE, TRAIL_TEXT } TrailKind;

/* How execution got somewhere: the arms and template calls around it, innermost first. */
struct Trail {
    TrailKind kind;
    const Trail *outer;
    Span span; /* the branch's opening action, or the call; no source for the file being rendered */
    const Statement *branch;  /* BRANCH */
    bool body;                /* BRANCH: the body rather than the else */
    const Template *template; /* TEMPLATE and TEXT */
    Value value; /* BRANCH: the condition; TEMPLATE: its dot; TEXT: the string given to `tpl` */
};

/* The output from `start` to the next segment's start. An action that printed nothing has one too.
 */
typedef struct {
    uint32_t start;
    const Statement *statement; /* text or print */
    const Trail *trail;
    Value value; /* what a print printed */
} Segment;

/* What the source map has worked out about one render's texts. */
typedef struct TextMemo TextMemo;

typedef struct {
    Str text;
    const Segment *segments; /* none unless traced */
    size_t segment_count;
    TextMemo *memo; /* of a traced file; so one thread at a time may ask its source map */
} Output;

typedef enum {
    LINEAGE_PATH,    /* a place in the input data, whether or not anything is there */
    LINEAGE_MEMBER,  /* a key or item, with no lineage of its own, of a computed value */
    LINEAGE_KEY,     /* the key or index that a range gave; `step` as for the element */
    LINEAGE_LITERAL, /* a constant in a template */
    LINEAGE_CALL,
} LineageKind;

enum { LINEAGE_NO_INDEX = -1 };

struct Lineage {
    LineageKind kind;
    union {
        struct {
            const Lineage *parent; /* NULL at a root, whose key is "Values", "Release", ... */
            Str key;
            int32_t index; /* of a list item, else LINEAGE_NO_INDEX */
            bool missing;  /* made by reading a key that is not there */
            Span span;     /* the value in the file that set it; no source when there is none */
            Span key_span;
        } step;
        const Expr *literal;
        struct {
            const Expr *expr;
            const Function *function; /* NULL for an unknown function */
            const Value *args; /* as expr->args; `and` and `or` keep only those they evaluated */
            uint32_t count;
            const Value *receiver; /* of a method, else NULL */
            const Output *output;  /* of include and tpl, else NULL */
            Value result; /* with the lineage it came back with: `default` returns an argument */
        } call;
    } as;
};

/* For loaders: the lineage of a map entry (or a root, with no parent) and of a list item. */
Lineage *lineage_key(Arena *arena, const Lineage *parent, Str key, Span key_span, Span span);
Lineage *lineage_item(Arena *arena, const Lineage *parent, size_t index, Span span);

/* The PATH that a value is, seen through calls that only handed it on; NULL when it is computed. */
const Lineage *lineage_path(const Lineage *lineage);

/* A PATH as a template would spell it: .Values.ports[0].name */
Str lineage_path_text(Arena *arena, const Lineage *path);

/* Whether this is a call of the function `name`. */
bool lineage_is_call(const Lineage *lineage, const char *name);

#endif
