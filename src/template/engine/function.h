/* How a template function is declared and what it may ask of the running template.
 *
 *     static Value repeat(Call *call)
 *     {
 *         if (call->args[0].as.i < 0)
 *             return call_fail(call, "strings: negative Repeat count");
 *         ...
 *     }
 *     static const Function functions[] = {
 *         FUNCTION("repeat", repeat, &go_int, &go_string),
 *         VARIADIC_THAT(TRAIT_PRINTS, "cat", cat, &go_any),
 *         FUNCTION("now", now, NULL),
 *     };
 *
 * The evaluator checks the number and types of arguments and converts constants as Go does, so a
 * &go_string parameter is always a VALUE_STRING, and a &go_map one a VALUE_MAP (perhaps `is_nil`).
 */
#ifndef TEMPLATE_FUNCTION_H
#define TEMPLATE_FUNCTION_H

#include "template/engine/value.h"

enum { FUNCTION_MAX_PARAMS = 8 };

typedef struct Evaluator Evaluator;

typedef struct {
    Arena *arena;      /* the render's: results live here */
    const Value *args; /* the variadic ones follow the fixed ones; gone after the call */
    size_t count;
    Value receiver; /* of a method */
    const Function *function;
    bool deterministic; /* random, time and certificate functions give cheap, repeatable values */
    bool *put_off;      /* when non-NULL, keys and slow hashes are only counted, and this is set */
    int helm_version;   /* 3 or 4 */
    void *host;         /* what the program that renders has for its own functions; may be NULL */
    uint64_t *sequence; /* a counter that starts at 0 for each file, to vary repeatable values */
    struct YamlMemo *memo; /* for `fromYaml`; may be NULL */
    bool failed;
    Evaluator *evaluator; /* private */
} Call;

/* What a function does to text. The source map, the analysis of values and the rules on layout go
 * by these, never by its name. */
typedef enum {
    TRAIT_INDENTS = 1 << 0,     /* moves each line of its last argument by its first: indent */
    TRAIT_STARTS_LINE = 1 << 1, /* writes a line break first: nindent */
    TRAIT_TRIMS = 1 << 2,       /* takes the indentation off the first line: trim */
    TRAIT_EDITS = 1 << 3,       /* gives its last argument's text, cut or respelled: trunc, upper */
    TRAIT_PRINTS = 1 << 4,      /* gives the text of all its arguments, in order: cat */
    TRAIT_QUOTES = 1 << 5,      /* and puts each in quotes: quote */
    TRAIT_DUMPS = 1 << 6,       /* writes a whole value out as YAML or JSON: toJson */
    TRAIT_YAML_BLOCK = 1 << 7,  /* and as lines that start at the margin: toYaml */
    TRAIT_ONE_LINE = 1 << 8,    /* never writes a line break: b64enc */
    TRAIT_GIVES_SECRET = 1 << 14, /* gives an entry of a Secret in the cluster */
    TRAIT_LOOKS_UP = 1 << 15,     /* gives what the cluster holds: lookup */
} FunctionTrait;

struct Function {
    const char *name;
    Value (*run)(Call *call);
    const GoType *params[FUNCTION_MAX_PARAMS]; /* up to the first NULL */
    bool variadic; /* the last parameter takes any number of arguments */
    unsigned traits;
};

#define FUNCTION_THAT(does, text, body, ...)                                     \
    {                                                                            \
        .name = (text), .run = (body), .params = {__VA_ARGS__}, .traits = (does) \
    }
#define VARIADIC_THAT(does, text, body, ...)                                                       \
    {                                                                                              \
        .name = (text), .run = (body), .params = {__VA_ARGS__}, .variadic = true, .traits = (does) \
    }
#define FUNCTION(...) FUNCTION_THAT(0, __VA_ARGS__)
#define VARIADIC(...) VARIADIC_THAT(0, __VA_ARGS__)

/* Whether it has any of these traits. An unknown function, which is NULL, has none. */
static inline bool function_has(const Function *function, unsigned traits)
{
    return function && (function->traits & traits);
}

typedef struct {
    const Function *functions;
    size_t count;
} FunctionTable;

#define FUNCTION_TABLE(array)                       \
    {                                               \
        (array), sizeof(array) / sizeof((array)[0]) \
    }

/* The functions that a template may name: Go's built-in ones (and, or, not, eq, ne, lt, le, gt, ge,
 * len, index, slice, call, html, js, urlquery, print, printf, println) and those added. A later
 * table replaces an earlier function of the same name. Read-only once built. */
typedef struct FunctionSet FunctionSet;

FunctionSet *function_set_new(Arena *arena);
void function_set_add(FunctionSet *set, FunctionTable table);
const Function *function_set_find(const FunctionSet *set, Str name); /* NULL when unknown */

/* The nearest name for a mistyped one; empty when none is near. */
Str function_set_nearest(const FunctionSet *set, Str name);

/* A Go error or panic: the render fails with "error calling NAME: ...". Return its result. */
Value call_fail(Call *call, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The chart itself says no (`fail`, `required`): the render fails with `message` alone. */
Value call_refuse(Call *call, Str message);

/* Charges work that does not show in the arena against the step budget; unwinds past it. */
void call_spend(Call *call, uint64_t steps);

/* value_deep_equal, charged against the step budget. */
bool call_deep_equal(Call *call, Value a, Value b);

/* Changes a map that came in as an argument, so that the journal sees it. */
void call_map_set(Call *call, Value map, Str key, Value value);
void call_map_delete(Call *call, Value map, Str key);

/* Looks a key up as `.key` would, for functions that take keys (get, hasKey, dig, pluck). On false
 * `*out` is nil, with the lineage of the missing path. */
bool call_map_get(Call *call, Value map, Str key, Value *out);

/* Helm's `include`: the output of the named template. Check call->failed. */
Value call_template(Call *call, Str name, Value dot);

/* Helm's `tpl`: parses the string `text` as a template called `name`, which sees every template of
 * the set and may define its own, and runs it. Check call->failed. */
Value call_text(Call *call, Str name, Value text, Value dot);

/* Runs `function` outside any template, for tests and solvers: checks the arguments as a template
 * would, in deterministic mode. On false, `*error` is the message. It may not include or tpl. */
bool function_apply(Arena *arena, const Function *function, const Value *args, size_t count,
                    Value *out, Str *error);

#endif
