/* The tests that a fault must pass before it is the chart's. */
#include "explore/verdict.h"

#include "explore/cure.h"
#include "explore/shrink.h"
#include "kube/apis.h"

enum { OLDEST_LIKELY_MINOR = 21, LIKELY_WITNESS_SIZE = 7 };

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

/* It decides branches, and nothing of it is written out. */
static bool is_pure_switch(const Subject *subject, const Choice *choice)
{
    if (choice->value.kind != VALUE_BOOL || !choice->value.as.b)
        return false;
    const Slot *parent = usage_find(subject->usage, keypath_parent(choice->path));
    return !slot_has(usage_find(subject->usage, choice->path), USE_PRINTED | USE_DUMPED) &&
           (str_is(keypath_name(choice->path), "enabled") ||
            !slot_has(parent, USE_DUMPED | USE_PASSED_ON));
}

bool verdict_narrow(Worker *worker, Arena *a, Pages pages, Scenario *scenario, Fault fault)
{
    if (fault.class != FAULT_CONTENT)
        return true;
    bool *keep = NEW_ARRAY(a, bool, scenario->len);
    for (size_t i = 0; i < scenario->len; i++)
        keep[i] = is_pure_switch(worker->subject, &scenario->items[i]);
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

static bool names_an_api(Arena *a, const Choice *choice)
{
    Str group, version;
    if (str_starts(choice->path, KEYPATH_APIS))
        return !str_cut(keypath_name(choice->path), '/', &group, &version) ||
               kube_group_is_builtin(group);
    return str_eq(choice->path, KEYPATH_KUBE_VERSION) ||
           str_contains(str_lower(a, choice->path), S("apiversion")) ||
           str_contains(str_lower(a, choice->path), S("kubeversion"));
}

static const char *doubt_about(const Subject *subject, const Choice *choice, FaultClass class)
{
    const Value *given = keypath_find(&subject->values, choice->path);
    int minor;
    if (class == FAULT_CONTENT)
        return "other values that go with these may put it right";
    if (choice->basis == BASIS_EMPTIED)
        return "it needs a default to be emptied";
    if (choice->basis == BASIS_NULLED)
        return "it needs a default to be set to null";
    if (str_eq(choice->path, KEYPATH_KUBE_VERSION) &&
        kube_version_minor(value_str(choice->value), &minor) && minor < OLDEST_LIKELY_MINOR)
        return "it needs a very old Kubernetes";
    if (choice->basis == BASIS_CERTAIN && choice->shape && choice->value.kind == VALUE_STRING &&
        class == FAULT_TYPE)
        return "it needs the text to be JSON";
    if (choice->value.kind >= VALUE_LIST && choice_is_made_up(choice) &&
        shape_is_text_only(usage_find(subject->usage, choice->path)))
        return "the value has the type of its default; the template would take a string";
    if (class == FAULT_TYPE && str_is(keypath_name(choice->path), "kind"))
        return "the other values may not be meant for this kind";
    if (given && value_truth(*given) && given->kind != choice->value.kind)
        return "it needs a value of another type than the default";
    return NULL;
}

static bool turns_a_feature_on(const Choice *choice)
{
    Str name = keypath_name(choice->path);
    return str_starts(name, S("enable")) || str_starts(name, S("create")) ||
           str_starts(name, S("deploy"));
}

/* Two settings that the chart offers as alternatives are not meant to be used together. */
static bool may_be_contradictory(const Subject *subject, const Suspect *suspect)
{
    Scenario witness = suspect->witness;
    if (witness.len > 1 && strcmp(suspect->fault.rule, "duplicate-key") == 0)
        return true;
    for (size_t i = 0; i < witness.len && witness.len > 1; i++) {
        const Choice *choice = &witness.items[i];
        const Choice *outer = scenario_covering((Scenario){witness.items, i}, choice->path);
        if (suspect->fault.class == FAULT_TYPE && choice->value.kind == VALUE_BOOL &&
            !turns_a_feature_on(choice))
            return true;
        if (subject->chart && outer && outer->basis == BASIS_LIKELY && choice_is_made_up(choice) &&
            choice->value.kind == VALUE_STRING && suspect->fault.class == FAULT_SYNTAX)
            return true;
    }
    return witness.len > LIKELY_WITNESS_SIZE && subject->chart;
}

/* We know the API of no cluster but the one that was named, and what a value says is its writer's
 * business. */
static bool choices_suit(const Subject *subject, Arena *a, Suspect *suspect)
{
    FaultClass class = suspect->fault.class;
    for (size_t i = 0; i < suspect->witness.len; i++) {
        const Choice *choice = &suspect->witness.items[i];
        if (choice->basis == BASIS_NULLED &&
            !(class == FAULT_CRASH && scenario_find(subject->nullable, choice->path)))
            return false;
        if (choice->basis == BASIS_EMPTIED && class != FAULT_SYNTAX && class != FAULT_LAYOUT)
            return false;
        if (class >= FAULT_TYPE &&
            (names_an_api(a, choice) || (choice->basis == BASIS_CERTAIN && !choice->shape)))
            return false;
        if (choice->basis == BASIS_GUESS && !choice->shape && choice->value.kind != VALUE_STRING)
            return false; /* it only answers a test for its type */
        if (class == FAULT_CONTENT && !is_pure_switch(subject, choice))
            return false;
        if (!suspect->doubt)
            suspect->doubt = doubt_about(subject, choice, class);
    }
    if (!suspect->doubt && may_be_contradictory(subject, suspect))
        suspect->doubt = "these settings may not be meant to go together";
    return true;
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
        if (!fault_blocks(fault) && strcmp((*d)->rule, "duplicate-key") == 0 &&
            strcmp(fault.rule, "duplicate-key") != 0 && fault_is_ours(worker, outcome, *d))
            return true;
    return false;
}

static Scenario with_shape(Arena *a, Scenario scenario, size_t index, Choice shape)
{
    Choice *items = arena_copy(a, scenario.items, scenario.len * sizeof *items);
    items[index] = shape;
    return (Scenario){items, scenario.len};
}

static bool runs_lines_together(const Outcome *outcome)
{
    VEC_EACH (d, &outcome->diags.list)
        if (strcmp((*d)->rule, "glued-line") == 0)
            return true;
    return false;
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
            if (!shows(worker, outcome, suspect->fault) && !outcome->failures.len &&
                !outcome->unparsable && !runs_lines_together(outcome))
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

bool verdict_holds(Worker *worker, Arena *a, Suspect *suspect)
{
    if (!choices_suit(worker->subject, a, suspect))
        return false;
    Outcome *outcome = probe_for(worker, suspect, suspect->witness);
    const Diag *d = fault_find(worker, outcome, suspect->fault);
    if (!d || fault_is_ours(worker, outcome, d) || fault_printed_blank(worker, outcome) ||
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
        suspect->doubt = "it goes away when a value that values.yaml does not mention is set";
    else if (with_empty.len > all.len && !survives(worker, a, suspect, with_empty))
        suspect->doubt = "it goes away when an empty list or map is filled";
    return true;
}
