/* Finds the least that shows a fault, and asks the table what that is worth. */
#include "search/branches/judge/verdict.h"

#include "search/branches/judge/circumstances.h"
#include "search/branches/judge/evidence.h"
#include "search/branches/judge/shrink.h"
#include "search/branches/values/demand.h"

typedef struct {
    Worker *worker;
    Suspect *suspect;
    const KeySet *settled;
} Shrinking;

/* Where a parser gives up depends on the lines around the fault. */
static const Diag *find_syntax_error(Worker *worker, const Outcome *outcome, const KeySet *settled)
{
    VEC_EACH (d, &outcome->diags.list) {
        if (check_of((*d)->rule)->finds == FINDS_BAD_SYNTAX &&
            !(settled && keyset_has(settled, fault_of(worker, *d).key)))
            return *d;
    }
    return NULL;
}

static bool still_shows(void *context, Scenario scenario)
{
    Shrinking *s = context;
    Fault *fault = &s->suspect->fault;
    Outcome *outcome = fault_probe(s->worker, s->suspect->pages, scenario, *fault);
    const Diag *d = fault_find(s->worker, outcome, *fault);
    if (!d && fault->class == FAULT_SYNTAX)
        d = find_syntax_error(s->worker, outcome, s->settled);
    if (d)
        *fault = fault_of(s->worker, d);
    return d != NULL;
}

bool verdict_narrow(Worker *worker, Arena *a, Pages pages, Scenario *scenario, Fault fault)
{
    if (fault.class != FAULT_CONTENT)
        return true;
    bool *keep = NEW_ARRAY(a, bool, scenario->len);
    for (size_t i = 0; i < scenario->len; i++) {
        const Choice *choice = &scenario->items[i];
        /* Whoever picks `type: s3` also writes the settings that go with it. */
        bool expects_more = fault.is_lack && choice->value.kind == VALUE_STRING;
        keep[i] = !expects_more && evidence_is_switch(worker->subject, choice);
    }
    *scenario = scenario_subset(a, *scenario, keep);
    return fault_find(worker, fault_probe(worker, pages, *scenario, fault), fault) != NULL;
}

Suspect verdict_shrink(Worker *worker, Arena *a, Pages pages, Scenario scenario, Fault fault,
                       const KeySet *settled)
{
    Suspect suspect = {.fault = fault, .pages = pages};
    suspect.witness = shrink(a, scenario, still_shows, &(Shrinking){worker, &suspect, settled});
    return suspect;
}

/* A list with its first item alone, or a map of free keys with its first entry; else nil. */
static Value first_part(Arena *a, const Slot *slot, Value value)
{
    if (value.kind == VALUE_LIST && value.len > 1)
        return value_list(&go_list, value.as.items, 1);
    if (value.kind != VALUE_MAP || value.as.map->len != 2 || demand_map(slot) ||
        !str_ends(value.as.map->entries[1].key, S("-2")))
        return value_nil();
    ValueMap *map = value_map_copy(a, value.as.map);
    value_map_remove(map, map->entries[1].key);
    return value_map(&go_map, map);
}

void verdict_trim(Worker *worker, Arena *a, Suspect *suspect)
{
    for (size_t i = 0; i < suspect->witness.len; i++) {
        Choice less = suspect->witness.items[i];
        less.value = first_part(a, usage_find(worker->subject->usage, less.path), less.value);
        if (!choice_is_made_up(&less) || !less.shape || less.value.kind == VALUE_NIL)
            continue;
        Scenario smaller = scenario_replace(a, suspect->witness, i, less);
        Outcome *outcome = fault_probe(worker, suspect->pages, smaller, suspect->fault);
        if (fault_find(worker, outcome, suspect->fault))
            suspect->witness = smaller;
    }
}

bool verdict_holds(Worker *worker, Arena *a, Suspect *suspect)
{
    Ruling ruling = table_rule(circumstances_of(worker, a, suspect));
    suspect->severity = ruling.severity;
    suspect->doubt = ruling.doubt;
    return ruling.is_reported;
}
