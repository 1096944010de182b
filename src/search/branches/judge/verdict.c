/* The tests that a fault must pass before it is the chart's. */
#include "search/branches/judge/verdict.h"

#include "search/branches/judge/blame.h"
#include "search/branches/judge/cure.h"
#include "search/branches/judge/plausible.h"
#include "search/branches/judge/shrink.h"
#include "search/branches/values/demand.h"

typedef struct {
    Worker *worker;
    Suspect *suspect;
    const KeySet *settled;
} Shrinking;

static Outcome *probe_for(Worker *worker, const Suspect *suspect, Scenario scenario)
{
    unsigned mode = suspect->fault.needs_release          ? PROBE_RELEASE
                    : suspect->fault.class == FAULT_CRASH ? PROBE_UNCHECKED
                                                          : 0;
    return probe(worker, suspect->pages, scenario, mode | PROBE_TRACED);
}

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
    Outcome *outcome = probe_for(s->worker, s->suspect, scenario);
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
    for (size_t i = 0; i < scenario->len; i++)
        keep[i] = plausible_switch(worker->subject, &scenario->items[i]);
    *scenario = scenario_subset(a, *scenario, keep);
    Suspect suspect = {.fault = fault, .pages = pages};
    return fault_find(worker, probe_for(worker, &suspect, *scenario), fault) != NULL;
}

Suspect verdict_shrink(Worker *worker, Arena *a, Pages pages, Scenario scenario, Fault fault,
                       const KeySet *settled)
{
    Suspect suspect = {.fault = fault, .pages = pages};
    suspect.witness = shrink(a, scenario, still_shows, &(Shrinking){worker, &suspect, settled});
    return suspect;
}

static bool shows(Worker *worker, const Outcome *outcome, Fault fault)
{
    return fault.class == FAULT_SYNTAX ? outcome->unparsable
                                       : fault_find(worker, outcome, fault) != NULL;
}

static bool has_declared_type(const Subject *subject, const Choice *choice)
{
    const Value *given = keypath_find(&subject->values, choice->path);
    return choice->basis == BASIS_CERTAIN || choice->basis == BASIS_EXACT ||
           (given && given->kind == choice->value.kind &&
            !slot_has(usage_find(subject->usage, choice->path), USE_RANGED));
}

/* Go's notation for a value (`map[...]`, `%!d`) is the chart's fault only if the type is. */
static bool shows_a_guessed_type(const Subject *subject, Scenario witness, const Diag *d)
{
    if (!d->at.source || !d->at.source->trace)
        return false;
    Str line = span_text(source_line_at(d->at.source, d->at.start));
    if (!str_contains(line, S("%!")) && !str_contains(line, S("map[")))
        return false;
    for (size_t i = 0; i < witness.len; i++)
        if (!has_declared_type(subject, &witness.items[i]))
            return true;
    return !subject->chart;
}

/* A key of ours that replaces one of the template's can cause anything. */
static bool overrides_the_template(Worker *worker, const Outcome *outcome, Fault fault)
{
    VEC_EACH (d, &outcome->diags.list)
        if (!fault_blocks(fault) && check_of((*d)->rule)->finds == FINDS_REPEATED_KEY &&
            check_of(fault.rule)->finds != FINDS_REPEATED_KEY && blame_is_ours(worker, outcome, *d))
            return true;
    return false;
}

static Scenario with_shape(Arena *a, Scenario scenario, size_t index, Choice shape)
{
    Choice *items = arena_copy(a, scenario.items, scenario.len * sizeof *items);
    items[index] = shape;
    return (Scenario){items, scenario.len};
}

/* A mere guess must also fit the API to count against a likely shape. */
static bool renders_well(const Outcome *outcome, bool must_fit)
{
    VEC_EACH (d, &outcome->diags.list)
        if (check_of((*d)->rule)->finds == FINDS_GLUED_LINES ||
            (must_fit && fault_class(*d) == FAULT_TYPE))
            return false;
    return !outcome->failures.len && !outcome->unparsable;
}

/* A shape that breaks in some other way is no more plausible than ours. */
static bool fails_in_every_shape(Worker *worker, Arena *a, const Suspect *suspect)
{
    for (size_t i = 0; i < suspect->witness.len; i++) {
        const Choice *choice = &suspect->witness.items[i];
        if (choice->basis != BASIS_GUESS && !(choice->basis == BASIS_LIKELY && choice->shape))
            continue;
        const Shapes *shapes = shapes_at(&worker->shaper, choice->path);
        for (size_t n = 0; n < shapes->len; n++) {
            if (shapes->items[n].shape == choice->shape)
                continue;
            Scenario other = with_shape(a, suspect->witness, i, shapes->items[n]);
            Outcome *outcome = probe_for(worker, suspect, other);
            if (!shows(worker, outcome, suspect->fault) &&
                renders_well(outcome, shapes->items[n].basis > choice->basis))
                return false;
        }
    }
    return true;
}

static bool survives(Worker *worker, Arena *a, const Suspect *suspect, Scenario fills)
{
    Scenario filled = scenario_join(a, suspect->witness, fills);
    if (!fills.len)
        return true;
    Outcome *outcome = probe_for(worker, suspect, filled);
    bool hidden = !fault_blocks(suspect->fault) && suspect->fault.class != FAULT_CONTENT &&
                  (outcome->failures.len || outcome->unparsable);
    return hidden || shows(worker, outcome, suspect->fault);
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
        Scenario smaller = with_shape(a, suspect->witness, i, less);
        if (fault_find(worker, probe_for(worker, suspect, smaller), suspect->fault))
            suspect->witness = smaller;
    }
}

bool verdict_holds(Worker *worker, Arena *a, Suspect *suspect)
{
    if (!plausible_witness(worker->subject, a, suspect))
        return false;
    Outcome *outcome = probe_for(worker, suspect, suspect->witness);
    const Diag *d = fault_find(worker, outcome, suspect->fault);
    if (!d || blame_is_ours(worker, outcome, d) || blame_printed_blank(worker, outcome) ||
        overrides_the_template(worker, outcome, suspect->fault) ||
        shows_a_guessed_type(worker->subject, suspect->witness, d))
        return false;
    Origin origin;
    if (suspect->fault.needs_release && span_trace(d->at, worker->scratch, &origin) &&
        origin.value.source)
        suspect->doubt = "the name comes from a value that can be changed along with these";
    Scenario documented = cure_blanks(worker, a, outcome, BLANKS_DOCUMENTED);
    Scenario all = cure_blanks(worker, a, outcome, BLANKS_ANY);
    Scenario with_empty = cure_blanks(worker, a, outcome, BLANKS_AND_EMPTY);
    Scenario ranges = suspect->fault.class == FAULT_CONTENT ? cure_empty_ranges(worker, a, outcome)
                                                            : (Scenario){0};
    if (!survives(worker, a, suspect, documented) || !survives(worker, a, suspect, ranges) ||
        !fails_in_every_shape(worker, a, suspect))
        return false;
    if (all.len > documented.len && !survives(worker, a, suspect, all))
        suspect->doubt = "it goes away when a value that values.yaml lacks is set";
    else if (with_empty.len > all.len && !survives(worker, a, suspect, with_empty))
        suspect->doubt = "it goes away when an empty list or map is filled";
    return true;
}
