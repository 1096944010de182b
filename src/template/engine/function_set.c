/* The functions that templates may name. */
#include "base/core/suggest.h"
#include "template/engine/evaluator.h"

struct FunctionSet {
    Arena *arena;
    Map functions;
};

FunctionSet *function_set_new(Arena *arena)
{
    FunctionSet *set = NEW(arena, FunctionSet);
    set->arena = arena;
    function_set_add(set, builtin_functions());
    function_set_add(set, comparison_functions());
    function_set_add(set, escape_functions());
    return set;
}

void function_set_add(FunctionSet *set, FunctionTable table)
{
    for (size_t i = 0; i < table.count; i++)
        map_put(set->arena, &set->functions, str_from(table.functions[i].name),
                &table.functions[i]);
}

const Function *function_set_find(const FunctionSet *set, Str name)
{
    return map_get(&set->functions, name);
}

Str function_set_nearest(const FunctionSet *set, Str name)
{
    Suggestion near = {.wanted = name};
    MAP_EACH (entry, &set->functions)
        suggest_offer(&near, entry->key);
    return near.best;
}
