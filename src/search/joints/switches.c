/* Packs each page's switches into the first set that they agree with. */
#include "search/joints/switches.h"

typedef struct {
    VEC(Choice) choices;
    Map by_path; /* to the Choice */
} Set;

static bool is_number(Value value)
{
    return value.kind == VALUE_INT || value.kind == VALUE_FLOAT;
}

/* A switch goes off only to reach a file that is not rendered otherwise: mostly, `create: false`
 * means that the user brings the object. */
static bool is_switch(const Choice *choice, bool is_dormant)
{
    if (keypath_is_flag(choice->path))
        return str_starts(choice->path, KEYPATH_APIS);
    if (keypath_enters_list(choice->path))
        return false;
    /* `replicas: 2` is what turns leader election on. */
    if (is_number(choice->value))
        return value_truth(choice->value);
    bool is_off = choice->value.kind == VALUE_BOOL && !choice->value.as.b;
    return choice->basis == BASIS_EXACT && (is_off ? is_dormant : value_truth(choice->value));
}

static bool agrees(const Set *set, Scenario scenario)
{
    for (size_t i = 0; i < scenario.len; i++) {
        const Choice *taken = map_get(&set->by_path, scenario.items[i].path);
        if (taken && !is_number(taken->value) &&
            choice_hash(taken) != choice_hash(&scenario.items[i]))
            return false;
    }
    return true;
}

static void add_new(Arena *a, Set *set, Scenario scenario)
{
    for (size_t i = 0; i < scenario.len; i++) {
        if (map_has(&set->by_path, scenario.items[i].path))
            continue;
        map_put(a, &set->by_path, scenario.items[i].path, &scenario.items[i]);
        VEC_PUSH(a, &set->choices, scenario.items[i]);
    }
}

static Scenario switches_in(Arena *a, Scenario scenario, bool is_dormant)
{
    bool *keep = NEW_ARRAY(a, bool, scenario.len);
    for (size_t i = 0; i < scenario.len; i++)
        keep[i] = is_switch(&scenario.items[i], is_dormant);
    return scenario_subset(a, scenario, keep);
}

static Scenario scenario_in(const Set *set)
{
    return (Scenario){set->choices.items, set->choices.len};
}

/* Where two files that are rendered anyway disagree, the earlier one wins. */
static void place(Arena *a, Set *sets, Scenario switches, bool is_dormant)
{
    size_t i = 0;
    while (is_dormant && i < SWITCH_SET_LIMIT && !agrees(&sets[i], switches))
        i++;
    if (i < SWITCH_SET_LIMIT)
        add_new(a, &sets[i], switches);
}

Scenarios switch_sets(Arena *a, const Subject *subject, const Release *given,
                      const Scenario *fullest)
{
    Set sets[SWITCH_SET_LIMIT] = {0};
    Map rendered = {0};
    VEC_EACH (object, &given->objects)
        map_add(a, &rendered, (*object)->document.source->path);
    for (int dormant = 0; dormant <= 1; dormant++) {
        for (size_t i = 0; i < subject->pages.len; i++) {
            const Page *page = &subject->pages.items[i];
            Scenario own = scenario_join(a, page->switches, fullest[i]);
            if (!page->is_notes && map_has(&rendered, page->helm->file->path) != dormant)
                place(a, sets, switches_in(a, own, dormant), dormant);
        }
    }
    Scenarios all = {0};
    VEC_PUSH(a, &all, scenario_in(&sets[0]));
    for (size_t i = 1; i < SWITCH_SET_LIMIT && sets[i].choices.len; i++) {
        add_new(a, &sets[i], scenario_in(&sets[0]));
        VEC_PUSH(a, &all, scenario_in(&sets[i]));
    }
    return all;
}
