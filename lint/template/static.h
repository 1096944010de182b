/* The rules that read templates without running them, and what they share. */
#ifndef PREFLIGHT_LINT_TEMPLATE_STATIC_H
#define PREFLIGHT_LINT_TEMPLATE_STATIC_H

#include "lint/chart/chart_run.h"
#include "lint/check.h"

/* Whether only white space comes before the span in its line. */
bool static_starts_line(Span span);

/* A field chain, and what is known of where it starts. */
typedef struct FieldRead {
    const Expr *expr;
    /* The `range` or `with` that has made `.` a part of the values, if the chain starts at `.`. */
    const Statement *rebound_by;
    const Statement *with; /* the `with` that has made `.` one value, if the chain starts there */
    bool is_value;         /* it reads `keys` below .Values */
    StrVec keys;
    /* When it is written out: the innermost `if` or `with` around it, if that tests one value. */
    const struct FieldRead *guard;
    const Statement *tested_by; /* of such a guard: its `if` or `with` */
    const Expr *failed_test;    /* the condition of the innermost `else` around it, if any */
    Str text_function; /* the function that it is handed to, if that takes only a string there */
    bool is_printed;   /* as it is, by an action that does nothing else */
} FieldRead;

typedef struct FieldReads {
    VEC(FieldRead) list;
    VEC(const Statement *) branches; /* every `if`, `with` and `range` */
    VEC(const Expr *) calls;
} FieldReads;

/* reads.c: appends every field chain of the template, and then once more each value that is
 * used as text, with only `expr`, `keys` and `text_function` or `is_printed` set. */
void reads_collect(Arena *a, const Template *template, FieldReads *out);

/* The read that `expr` is, if it reads a path below .Values; else NULL. */
const FieldRead *reads_find_value(Lint *lint, const FieldReads *reads, const Expr *expr);
/* What values.yaml has there; NULL for nothing. */
const Value *reads_preset(Lint *lint, const FieldRead *read);
/* What another rule reports on the same reads, for a rule that gives way to it. */
Diags static_diags_of(const Lint *lint, const Check *other, const FieldReads *reads);
/* Without the parentheses around it. */
const Expr *static_ungrouped(const Expr *expr);

/* value_uses.c. Whether no template does anything with the value at `keys` but, if `may_be_tested`,
 * test it. */
bool static_value_is_idle(Lint *lint, const StrVec *keys, bool may_be_tested);

/* Whether a template may put the value at `keys` there itself, with `set` or a merge. */
bool static_value_is_written(Lint *lint, const StrVec *keys);

/* How the templates use the value at `keys`; NULL when that is not known. */
const Slot *static_value_slot(Lint *lint, const StrVec *keys);
/* Its Use bits, all of them when that is not known. */
unsigned static_value_uses(Lint *lint, const StrVec *keys);

/* causes.c. A block at the wrong column parses under some values and not under others: this keeps
 * the finding that knows where it belongs. */
void causes_merge(Arena *a, Report *report);
/* Points out the `range` that repeats a key or an object. */
void causes_show_loops(const ChartRun *run, Report *report);

#endif
