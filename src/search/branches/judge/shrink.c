/* Bisects for the last choice that is needed, keeps it, and goes on with those before it. */
#include "search/branches/judge/shrink.h"

typedef struct {
    Arena *scratch;
    ScenarioTest *test;
    void *context;
    Scenario whole;
    bool *needed, *keep;
} Shrinker;

static Scenario with_first(Shrinker *s, Arena *a, size_t count)
{
    for (size_t i = 0; i < s->whole.len; i++)
        s->keep[i] = i < count || s->needed[i];
    return scenario_subset(a, s->whole, s->keep);
}

static bool passes(Shrinker *s, size_t count)
{
    arena_reset(s->scratch);
    return s->test(s->context, with_first(s, s->scratch, count));
}

/* A choice inside one of our values needs that value too. */
static void need(Shrinker *s, size_t index)
{
    for (size_t i = 0; i <= index; i++)
        s->needed[i] |= str_starts(s->whole.items[index].path, s->whole.items[i].path);
}

Scenario shrink(Arena *a, Scenario scenario, ScenarioTest *test, void *context)
{
    Shrinker s = {arena_child(a),
                  test,
                  context,
                  scenario,
                  NEW_ARRAY(a, bool, scenario.len),
                  NEW_ARRAY(a, bool, scenario.len)};
    size_t enough = scenario.len;
    while (enough > 0 && !passes(&s, 0)) {
        size_t too_few = 0;
        while (enough - too_few > 1) {
            size_t middle = too_few + (enough - too_few) / 2;
            if (passes(&s, middle))
                enough = middle;
            else
                too_few = middle;
        }
        need(&s, --enough);
    }
    /* A choice may have been kept only to satisfy an earlier one that has since gone. */
    for (size_t i = scenario.len; i-- > enough + 1;) {
        if (!s.needed[i])
            continue;
        s.needed[i] = false;
        s.needed[i] = !passes(&s, 0);
    }
    arena_release(s.scratch);
    return with_first(&s, a, 0);
}
