/* The libraries by the names of their functions, and the programs by their text. */
#include "base/core/effort.h"
#include "syntax/cel/tree.h"

/* On the thread's meter, a step is about one comparison. */
enum { EFFORT_PER_STEP = 4 };

struct CelEnvironment {
    Arena *arena;
    Map functions; /* of CelOverloads */
    Map programs;
    RegexCache *regexes;
};

static void add_libraries(CelEnvironment *environment, const CelFunction *const *libraries)
{
    Arena *a = environment->arena;
    for (; libraries && *libraries; libraries++) {
        for (const CelFunction *function = *libraries; function->name; function++) {
            CelOverloads *named =
                MAP_ENSURE(a, &environment->functions, str_from(function->name), CelOverloads);
            VEC_PUSH(a, named, function);
        }
    }
}

CelEnvironment *cel_environment_new(Arena *a, const CelFunction *const *more)
{
    static const CelFunction *const standard[] = {
        cel_operators, cel_conversions, cel_strings, cel_printf,    cel_lists,    cel_patterns,
        cel_times,     cel_optionals,   cel_urls,    cel_addresses, cel_versions, NULL};
    CelEnvironment *environment = NEW(a, CelEnvironment);
    *environment = (CelEnvironment){.arena = arena_child(a), .regexes = regex_cache_new(a)};
    add_libraries(environment, standard);
    add_libraries(environment, more);
    return environment;
}

CelOverloads cel_find_overloads(Arena *a, const CelEnvironment *environment, Str name,
                                bool is_method, size_t count)
{
    const CelOverloads *named = map_get(&environment->functions, name);
    CelOverloads found = {0};
    for (size_t i = 0; named && i < named->len; i++) {
        Str signature = str_from(named->items[i]->signature);
        if (str_has_char(signature, '.') == is_method && signature.len == count + is_method)
            VEC_PUSH(a, &found, named->items[i]);
    }
    return found;
}

const CelProgram *cel_compile(CelEnvironment *environment, Str text)
{
    Arena *a = environment->arena;
    CelProgram *program = map_get(&environment->programs, text);
    if (!program) {
        text = str_copy(a, text);
        program = cel_parse(a, environment, text);
        map_put(a, &environment->programs, text, program);
    }
    return program;
}

static CelValue settle(CelRun *run, CelValue value)
{
    effort_spend(EFFORT_PER_STEP * MIN(run->steps, (uint64_t)CEL_STEP_LIMIT), "evaluating CEL");
    if (run->guessed_a_type && value.kind == CEL_ERROR &&
        str_eq(value.text, cel_no_overload().text))
        return cel_unknown(S("the type of an empty list"));
    return cel_spend(run, 0) ? value : cel_over_budget();
}

CelResult cel_evaluate(Arena *a, CelEnvironment *environment, const CelProgram *program,
                       const CelScope *scope)
{
    if (!program->root)
        return (CelResult){cel_unknown(program->problem)};
    CelRun run = {.arena = a, .regexes = environment->regexes};
    CelValue value = cel_eval(&run, program->root, scope);
    run.result.value = settle(&run, value);
    return run.result;
}

CelValue cel_same(Arena *scratch, CelValue a, CelValue b)
{
    CelRun run = {.arena = scratch};
    CelValue same = cel_equal(&run, a, b);
    return settle(&run, same);
}
