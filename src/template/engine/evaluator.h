/* Private to the evaluator's files: the state of one render. */
#ifndef TEMPLATE_EVALUATOR_H
#define TEMPLATE_EVALUATOR_H

#include <setjmp.h>

#include "base/core/buf.h"
#include "base/core/map.h"
#include "template/engine/template.h"

struct TemplateSet {
    Arena *arena;
    ParseOptions options;
    Map templates;
};

/* The defines of the `tpl` texts that are running, innermost first. */
typedef struct TextScope {
    const TemplateFile *file;
    const struct TextScope *outer;
} TextScope;

struct Evaluator {
    Arena *arena;
    const TemplateSet *set;
    const RenderOptions *options;
    const Tracer *tracer;
    bool traced; /* lineage and segments are being built */

    /* Stacks: an include writes above its caller's part, and takes its own part away. */
    Buf out;
    VEC(Segment) segments;
    size_t out_base;
    VEC(Value) slots;
    size_t slot_base;

    const Trail *trail;
    const Statement *statement;
    const Value *dot;
    const Expr *call;       /* the function call that is running */
    const Output *included; /* left by include and tpl for their call's lineage */
    const TextScope *text_scope;
    TextCache *texts;
    int depth;
    uintptr_t stack_start;
    uint64_t steps, max_steps, sequence;

    TemplateError *error;
    jmp_buf on_error;
};

/* Go tells a nil inside a map or list, whose fields are an error, from the "no value" that a
 * pipeline makes of it, whose fields are no value again. The first has the type go_any. */
static inline Value as_element(Value v)
{
    if (v.kind == VALUE_NIL)
        v.type = &go_any;
    return v;
}

/* Ends the render with `error`, adding the place and the message. */
_Noreturn void evaluator_fail(Evaluator *ev, TemplateError error, const char *format, ...)
    __attribute__((format(printf, 3, 4), cold));

_Noreturn void evaluator_out_of_steps(Evaluator *ev) __attribute__((cold));

static inline void evaluator_spend(Evaluator *ev, uint64_t steps)
{
    if (steps > ev->max_steps - ev->steps)
        evaluator_out_of_steps(ev);
    ev->steps += steps;
}

/* Runs `work` with the render's errors and budgets caught; false when one ended it. */
bool evaluator_run(Evaluator *ev, void (*work)(Evaluator *ev, void *context), void *context);

/* exec.c */
void exec_template(Evaluator *ev, const Template *template, TrailKind kind, Span at, Value dot,
                   Value shown);

/* include.c */
const Template *evaluator_find_template(Evaluator *ev, Str name, Span at);
/* Takes what was written since `start`, and its segments, off the stacks. */
Output evaluator_take_output(Evaluator *ev, size_t start, size_t first_segment,
                             bool strip_no_value);

/* eval.c */
Value eval_operand(Evaluator *ev, const Expr *e, const Value *dot);
Value eval_pipeline(Evaluator *ev, const Expr *e, const Value *dot);
void eval_set_variable(Evaluator *ev, const Expr *group, uint32_t which, Value value);
/* Reads `name` from a map; false when it is missing, and then `*out` is a nil with a lineage. */
bool eval_read_key(Evaluator *ev, const Value *map, Name name, Value *out);
/* Item `index` of a list, bytes or a string. */
Value eval_read_item(Evaluator *ev, const Value *list, size_t index);
const Lineage *eval_member_lineage(Evaluator *ev, const Value *container, Str key, int32_t index,
                                   bool missing);

/* call.c */
Value eval_call(Evaluator *ev, const Expr *e, const Function *function, const Value *receiver,
                const Value *dot);

/* builtins.c */
FunctionTable builtin_functions(void);
FunctionTable comparison_functions(void);
FunctionTable escape_functions(void);
Value builtin_and(Call *call);
Value builtin_or(Call *call);

#endif
