/* Puts the choices of a scenario to the bisection. */
#include "search/branches/judge/shrink.h"

#include "search/trial/bisect.h"

typedef struct {
    Arena *scratch;
    ScenarioTest *test;
    void *context;
    Scenario whole;
} Choices;

static bool passes(void *choices, const bool *keep)
{
    Choices *c = choices;
    arena_reset(c->scratch);
    return c->test(c->context, scenario_subset(c->scratch, c->whole, keep));
}

static bool holds(void *choices, size_t outer, size_t inner)
{
    const Choice *items = ((Choices *)choices)->whole.items;
    return str_starts(items[inner].path, items[outer].path);
}

Scenario shrink(Arena *a, Scenario scenario, ScenarioTest *test, void *context)
{
    Choices choices = {arena_child(a), test, context, scenario};
    const bool *keep = bisect(a, &(Bisection){scenario.len, &choices, passes, holds});
    arena_release(choices.scratch);
    return scenario_subset(a, scenario, keep);
}
