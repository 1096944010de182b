/* The tests that a fault must pass before it is the chart's. */
#include "explore/verdict.h"

#include "explore/cure.h"
#include "explore/shrink.h"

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
        if (strcmp((*d)->rule, "yaml-syntax") == 0 &&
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

/* Few users empty a default, and we know the API of no cluster but the one that was named. */
static bool choices_suit(Worker *worker, Suspect *suspect)
{
    FaultClass class = suspect->fault.class;
    for (size_t i = 0; i < suspect->witness.len; i++) {
        const Choice *choice = &suspect->witness.items[i];
        bool other_cluster =
            str_eq(choice->path, KEYPATH_KUBE_VERSION) || str_starts(choice->path, KEYPATH_APIS);
        if (choice->basis == BASIS_NULLED && worker->subject->chart)
            return false;
        if (choice->basis == BASIS_EMPTIED && class != FAULT_SYNTAX && class != FAULT_LAYOUT)
            return false;
        if (other_cluster && class >= FAULT_TYPE)
            return false;
    }
    return true;
}

static Scenario with_shape(Arena *a, Scenario scenario, size_t index, Choice shape)
{
    Choice *items = arena_copy(a, scenario.items, scenario.len * sizeof *items);
    items[index] = shape;
    return (Scenario){items, scenario.len};
}

/* A shape that breaks in some other way is no more plausible than ours. */
static bool fails_in_every_shape(Worker *worker, Arena *a, const Suspect *suspect)
{
    for (size_t i = 0; i < suspect->witness.len; i++) {
        const Choice *choice = &suspect->witness.items[i];
        if (!choice_is_made_up(choice))
            continue;
        const Shapes *shapes = shapes_at(&worker->shaper, choice->path);
        for (size_t n = 0; n < shapes->len; n++) {
            if (shapes->items[n].shape == choice->shape)
                continue;
            Scenario other = with_shape(a, suspect->witness, i, shapes->items[n]);
            Outcome *outcome = probe_for(worker, suspect, other);
            if (!shows(worker, outcome, suspect->fault) && !outcome->failures.len &&
                !outcome->unparsable)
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
    bool hidden = !fault_blocks(suspect->fault) && (outcome->failures.len || outcome->unparsable);
    return hidden || shows(worker, outcome, suspect->fault);
}

bool verdict_holds(Worker *worker, Arena *a, Suspect *suspect)
{
    if (!choices_suit(worker, suspect))
        return false;
    Outcome *outcome = probe_for(worker, suspect, suspect->witness);
    const Diag *d = fault_find(worker, outcome, suspect->fault);
    if (!d || fault_is_ours(worker, outcome, d))
        return false;
    Scenario documented = cure_blanks(worker, a, outcome, true);
    Scenario all = cure_blanks(worker, a, outcome, false);
    if (!survives(worker, a, suspect, documented) || !fails_in_every_shape(worker, a, suspect))
        return false;
    if (all.len > documented.len && !survives(worker, a, suspect, all))
        suspect->doubt = "it goes away when a value that values.yaml does not mention is set";
    return true;
}
