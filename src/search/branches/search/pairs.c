/* With everything on, two arms that break together have been seen. This plans the other half: one
 * arm on while another is off, as when a mount stays and its volume or its parent key goes. */
#include "search/branches/search/search.h"
#include "search/branches/solve/batch.h"

enum { PAIRS_MAX_SWITCHES = 256, PAIRS_MAX_SINGLES = 40, PAIRS_MAX_ROWS = 12 };

/* A change that turns arms off. */
typedef struct {
    Scenario off;
    bool is_alone; /* it gets a scenario to itself */
} Switch;

typedef VEC(Switch) Switches;

static Str arm_text(const Statement *branch)
{
    uint32_t end =
        branch->as.branch.else_start ? branch->as.branch.else_start : branch->as.branch.end_start;
    return str_slice(branch->span.source->text, branch->span.end, end);
}

static bool mentions_any(Str text, const char *const *words)
{
    for (; *words; words++)
        if (str_contains(text, str_from(*words)))
            return true;
    return false;
}

static bool writes_volume(Str text)
{
    static const char *const sources[] = {"emptyDir",  "configMap:",  "secret:",
                                          "hostPath:", "projected:",  "volumes:",
                                          "csi:",      "VolumeClaim", "volumeClaimTemplates:",
                                          NULL};
    return mentions_any(text, sources);
}

/* Whole objects come and go without touching their neighbours. */
static bool is_part_of_an_object(Str text)
{
    return str_count_char(text, '\n') > 1 && !str_contains(text, S("\nkind:"));
}

static bool is_reasonable(Scenario from, Scenario off)
{
    for (size_t i = 0; i < off.len; i++) {
        const Choice *choice = &off.items[i];
        bool takes_back = scenario_find(from, choice->path) && !value_truth(choice->value);
        if (!takes_back && (choice->basis != BASIS_EXACT || keypath_is_flag(choice->path)))
            return false;
    }
    return true;
}

static Switches find_switches(Search *search, const Trace *trace, Scenario from)
{
    Worker *worker = search->worker;
    Solver solver = {&worker->shaper, worker->scratch, trace, 0};
    Switches switches = {0};
    KeySet seen = {0};
    size_t *nested = NEW_ARRAY(worker->scratch, size_t, trace->decisions.len);
    for (size_t i = trace->decisions.len; i-- > 0;)
        if (trace->decisions.items[i].outer != DECISION_NONE && !trace->decisions.items[i].context)
            nested[trace->decisions.items[i].outer] += nested[i] + 1;
    VEC_EACH (decision, &trace->decisions) {
        Str text = arm_text(decision->arm->branch);
        if (!decision->arm->body || !is_part_of_an_object(text) ||
            !keyset_add(worker->scratch, &seen, decision_key(decision, true, true)))
            continue;
        bool is_alone = writes_volume(text) || nested[decision - trace->decisions.items] > 3;
        Solutions solutions = solve_decision(&solver, decision->arm);
        for (size_t i = 0; i < solutions.len; i++) {
            Switch *known = NULL;
            VEC_EACH (each, &switches)
                known =
                    scenario_hash(each->off) == scenario_hash(solutions.items[i]) ? each : known;
            if (known)
                known->is_alone |= is_alone;
            else if (switches.len < PAIRS_MAX_SWITCHES && is_reasonable(from, solutions.items[i]))
                VEC_PUSH(search->arena, &switches,
                         (Switch){scenario_copy(search->arena, solutions.items[i]), is_alone});
        }
    }
    return switches;
}

/* Where the default is off anyway, our choice is taken back rather than overwritten. */
static Scenario switch_off(Search *search, Scenario from, Scenario off)
{
    for (size_t i = 0; i < off.len; i++) {
        const Choice *choice = &off.items[i];
        const Value *given = keypath_find(&search->worker->subject->values, choice->path);
        if (!value_truth(choice->value) && scenario_find(from, choice->path) &&
            (!given || !value_truth(*given)))
            from = scenario_without(search->arena, from, choice->path);
        else
            from = scenario_join(search->arena, from, (Scenario){choice, 1});
    }
    return from;
}

void pairs_note_volumes(Search *search, Scenario from, const Trace *trace)
{
    Solver solver = {&search->worker->shaper, search->worker->scratch, trace, 0};
    VEC_EACH (decision, &trace->decisions) {
        uint64_t key = decision_key(decision, true, true);
        if (!decision->arm->body || !keyset_add(search->arena, &search->tried, ~key))
            continue;
        Str text = arm_text(decision->arm->branch);
        if (!is_part_of_an_object(text) || !writes_volume(text))
            continue;
        Solutions solutions = solve_decision(&solver, decision->arm);
        for (size_t i = 0; i < solutions.len && search->volumes.len < PAIRS_MAX_SWITCHES; i++) {
            Scenario off = scenario_copy(search->arena, solutions.items[i]);
            if (is_reasonable(from, off))
                VEC_PUSH(search->arena, &search->volumes,
                         (VolumeArm){key, switch_off(search, from, off)});
        }
    }
}

static void add_other_volumes(Search *search, const Trace *fullest, Scenarios *plan)
{
    Arena *a = search->worker->scratch;
    KeySet taken = {0};
    VEC_EACH (decision, &fullest->decisions)
        keyset_add(a, &taken, decision_key(decision, decision->arm->body, true));
    VEC_EACH (volume, &search->volumes)
        if (!keyset_has(&taken, volume->key) &&
            !keyset_has(&search->queued, scenario_hash(volume->without)))
            VEC_PUSH(search->arena, plan, volume->without);
}

static size_t count_codes(unsigned rows)
{
    size_t count = 1;
    for (unsigned i = 0; i < rows / 2; i++)
        count = count * (rows - i) / (i + 1);
    return count;
}

/* Each switch is off in its own half of the rows. No half holds another, so for any two switches
 * some row has the first on and the second off: 8 rows serve 70 switches. */
static void add_coded_rows(Search *search, Scenario from, const Switches *switches, Scenarios *plan)
{
    unsigned rows = 2;
    while (rows < PAIRS_MAX_ROWS && count_codes(rows) < switches->len)
        rows++;
    for (unsigned row = 0; row < rows && switches->len > 1; row++) {
        Scenario scenario = from;
        unsigned code = 0;
        VEC_EACH (each, switches) {
            while ((unsigned)__builtin_popcount(++code) != rows / 2)
                ;
            if (code >> row & 1)
                scenario = switch_off(search, scenario, each->off);
        }
        VEC_PUSH(search->arena, plan, scenario);
    }
}

/* A second entry, like the first, for each map of one entry that a `range` goes over. */
static Scenario second_entries(Search *search, const Trace *trace)
{
    Worker *worker = search->worker;
    Arena *a = worker->scratch;
    Scenario more = {0};
    KeyPath path;
    VEC_EACH (decision, &trace->decisions) {
        Value over = decision->arm->value;
        if (decision->arm->branch->kind != STATEMENT_RANGE || over.kind != VALUE_MAP ||
            over.as.map->len != 1 || over.as.map->entries->value.kind != VALUE_MAP ||
            more.len == PAIRS_MAX_SINGLES || !condition_path(worker->subject, a, over, &path))
            continue;
        const ValueEntry *second = &shape_grow(a, over).as.map->entries[1];
        Choice choice = {keypath_key(a, path, second->key), second->value, BASIS_LIKELY, 0};
        more = scenario_join(a, more, scenario_of(a, choice));
    }
    return scenario_copy(search->arena, more);
}

Scenarios pairs_plan(Search *search)
{
    Scenario from = search->result.fullest;
    Outcome *outcome = probe(search->worker, search->pages, from, PROBE_TRACED | PROBE_UNCHECKED);
    Switches all = find_switches(search, outcome->trace, from), together = {0};
    Scenario more = second_entries(search, outcome->trace);
    Scenarios plan = {0};
    VEC_EACH (each, &all) {
        if (each->is_alone && plan.len < PAIRS_MAX_SINGLES)
            VEC_PUSH(search->arena, &plan, switch_off(search, from, each->off));
        else
            VEC_PUSH(search->arena, &together, *each);
    }
    add_coded_rows(search, from, &together, &plan);
    add_other_volumes(search, outcome->trace, &plan);
    if (more.len)
        VEC_PUSH(search->arena, &plan, scenario_join(search->arena, from, more));
    if (search->worker->subject->nullable.len)
        VEC_PUSH(search->arena, &plan,
                 scenario_join(search->arena, from, search->worker->subject->nullable));
    return plan;
}
