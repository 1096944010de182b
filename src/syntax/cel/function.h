/* What a library of CEL functions is: a table that ends in {0}, with one row for each overload. */
#ifndef PREFLIGHT_SYNTAX_CEL_FUNCTION_H
#define PREFLIGHT_SYNTAX_CEL_FUNCTION_H

#include "syntax/cel/run.h"

enum { CEL_MOST_ARGUMENTS = 4 };

typedef struct {
    CelRun *run;
    Arena *arena;
    const CelValue *args; /* a method's receiver comes first */
    size_t count;
    int variant;
} CelCall;

/* A signature has a letter for each argument, and a dot after a method's receiver: "s.si" is
 * `text.indexOf(text, int)`.
 *
 *   b bool   i int    u uint   d double   t timestamp   p duration   o optional
 *   s string y bytes  l list   m map      * any value   ? any value, or a fault
 *   k a list that may have unknown further items; for `l`, such a list makes the result unknown
 *
 * An upper-case letter is that of a CelOpaqueType. The arguments' sizes are paid for, so a
 * function spends steps only on what is more than one pass over them. */
struct CelFunction {
    const char *name, *signature;
    CelValue (*call)(const CelCall *call);
    int variant; /* tells the rows of one C function apart */
};

extern const CelFunction cel_operators[], cel_conversions[], cel_strings[], cel_printf[],
    cel_lists[], cel_patterns[], cel_times[], cel_optionals[], cel_urls[], cel_addresses[],
    cel_versions[];

/* The letter of one argument in its signature. */
char cel_parameter(const CelFunction *function, size_t index);

/* The overloads of one name, as a function or a method, with one number of arguments. */
typedef VEC(const CelFunction *) CelOverloads;

CelOverloads cel_find_overloads(Arena *a, const CelEnvironment *environment, Str name,
                                bool is_method, size_t count);
CelValue cel_call(CelRun *run, const CelOverloads *overloads, const CelValue *args, size_t count);

/* The variants of a function that compares. */
typedef enum { CEL_LESS, CEL_AT_MOST, CEL_GREATER, CEL_AT_LEAST, CEL_THREE_WAY } CelRelation;

/* `a.compareTo(b)`, `isLessThan` and `isGreaterThan`, for any opaque type. */
CelValue cel_compare_opaque(const CelCall *call);
/* `a + b` for numbers and durations, as `sum` needs it. */
CelValue cel_add_numbers(CelValue a, CelValue b);

/* The variants of a function that reads text: `url(s)` gives the value, `isURL(s)` a boolean. */
enum { CEL_PARSE, CEL_TRY };

static inline CelValue cel_parsed(const CelCall *call, CelValue result)
{
    if (call->variant == CEL_PARSE || result.kind == CEL_UNKNOWN)
        return result;
    return cel_bool(result.kind != CEL_ERROR);
}

#endif
