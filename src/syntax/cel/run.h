/* One evaluation: what the evaluator and the functions share. */
#ifndef PREFLIGHT_SYNTAX_CEL_RUN_H
#define PREFLIGHT_SYNTAX_CEL_RUN_H

#include "syntax/cel/cel.h"
#include "syntax/regex/regex.h"

/* Steps also bound the memory that an evaluation takes. */
enum { CEL_BYTES_PER_STEP = 16, CEL_STEPS_PER_MAP = 16 };

typedef struct {
    Arena *arena;
    RegexCache *regexes;
    uint64_t steps;
    bool guessed_a_type; /* so a call that finds no overload may be our fault */
    CelResult result;
} CelRun;

/* False once the budget is spent. The evaluation is then unknown, whatever is returned. */
static inline bool cel_spend(CelRun *run, uint64_t steps)
{
    run->steps += MIN(steps, (uint64_t)CEL_STEP_LIMIT + 1);
    return run->steps <= CEL_STEP_LIMIT;
}

static inline bool cel_spend_on_text(CelRun *run, uint64_t bytes)
{
    return cel_spend(run, bytes / CEL_BYTES_PER_STEP);
}

static inline CelValue cel_over_budget(void)
{
    return cel_unknown(S("more steps than preflight takes"));
}

static inline CelValue cel_no_overload(void)
{
    return cel_error(S("no such overload"));
}

/* Notes that the evaluation has looked at `v`, and returns it. */
CelValue cel_touch(CelRun *run, CelValue v);

/* compare.c. A boolean, or a fault from inside a list or a map. */
CelValue cel_equal(CelRun *run, CelValue a, CelValue b);
/* -1, 0 or 1; null if one is NaN; an error for types that have no order. */
CelValue cel_order(CelRun *run, CelValue a, CelValue b);
CelValue cel_list_contains(CelRun *run, const CelList *list, CelValue wanted);

/* Folds one more operand into an `&&` (`decisive` is false) or an `||` (true). The decisive value
 * wins over everything, then an unknown, then an error. */
CelValue cel_logic(bool decisive, CelValue so_far, CelValue next);

static inline bool cel_is_decided(bool decisive, CelValue so_far)
{
    return so_far.kind == CEL_BOOL && so_far.truth == decisive;
}

/* access.c. `container.key` and `container[key]`. */
typedef enum {
    CEL_GET,          /* an absent key is an error */
    CEL_GET_OPTIONAL, /* `.?key` */
    CEL_TEST,         /* `has()` */
} CelAccess;

#define CEL_NO_SUCH_KEY "no such key"

CelValue cel_access(CelRun *run, CelValue container, CelValue key, CelAccess access);
Str cel_unescape_field(Arena *a, Str name);

#endif
