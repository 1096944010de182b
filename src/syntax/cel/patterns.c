/* Regular expressions, in Go's syntax. */
#include "syntax/cel/function.h"

enum { MATCHING_STEPS_PER_STEP = 8 };

static CelValue bad_pattern(void)
{
    return cel_error(S("the regular expression is not valid"));
}

static CelValue matches(const CelCall *call)
{
    Str error;
    size_t steps = call->args[1].text.len;
    const Regex *regex = regex_cache_get(call->run->regexes, call->args[1].text, &error);
    if (!regex)
        return bad_pattern();
    RegexResult result = regex_match_counting(regex, call->args[0].text, &steps);
    cel_spend(call->run, steps / MATCHING_STEPS_PER_STEP);
    return result == REGEX_OVER_LIMIT ? cel_over_budget() : cel_bool(result == REGEX_MATCH);
}

static CelValue search(const CelCall *call, int64_t most)
{
    Str error;
    StrVec found = {0};
    uint64_t *steps = NEW(call->arena, uint64_t);
    const Regex *regex = regex_compile_metered(call->arena, call->args[1].text, steps, &error);
    if (!regex)
        return bad_pattern();
    bool finished = regex_find_all(call->arena, regex, call->args[0].text, most, &found);
    cel_spend(call->run, CEL_STEPS_PER_MAP + found.len + *steps / MATCHING_STEPS_PER_STEP);
    return finished ? cel_list_of_strings(call->arena, &found) : cel_over_budget();
}

static CelValue find(const CelCall *call)
{
    CelValue found = search(call, 1);
    if (cel_is_fault(found))
        return found;
    return found.list->len ? found.list->items[0] : cel_string(S(""));
}

static CelValue find_all(const CelCall *call)
{
    return search(call, call->count == 3 ? call->args[2].integer : -1);
}

const CelFunction cel_patterns[] = {
    {"matches", "s.s", matches},  {"matches", "ss", matches},    {"find", "s.s", find},
    {"findAll", "s.s", find_all}, {"findAll", "s.si", find_all}, {0},
};
