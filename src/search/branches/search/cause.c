/* Follows a failure's lineage to the paths on which it rests, and those to the choices. */
#include "search/branches/search/cause.h"

#include "search/branches/solve/batch.h"

static void keep_near(Scenario scenario, KeyPath path, bool with_inside, bool *keep)
{
    for (size_t i = 0; i < scenario.len; i++)
        keep[i] |= str_starts(path, scenario.items[i].path) ||
                   (with_inside && str_starts(scenario.items[i].path, path));
}

static void keep_inputs(Worker *worker, Scenario scenario, Value v, bool *keep)
{
    Terms terms = condition_terms(worker->subject, worker->scratch, v);
    VEC_EACH (input, &terms.inputs)
        keep_near(scenario, input->path, true, keep);
}

/* The value of ours that is printed at the fault, and every switch. */
static Scenario guess_from_text(Worker *worker, Arena *a, const Outcome *outcome, Span at,
                                Scenario scenario)
{
    Origin origin = {.value = at};
    span_trace(at, worker->scratch, &origin);
    if (origin.value.source != &worker->subject->marker ||
        origin.value.start >= outcome->scenario.len)
        return scenario;
    bool *keep = NEW_ARRAY(worker->scratch, bool, scenario.len + 1);
    for (size_t i = 0; i < scenario.len; i++)
        keep[i] = scenario.items[i].basis == BASIS_EXACT;
    keep_near(scenario, outcome->scenario.items[origin.value.start].path, true, keep);
    return scenario_subset(a, scenario, keep);
}

Scenario cause_guess(Worker *worker, Arena *a, const Outcome *outcome, const Diag *d,
                     Scenario scenario)
{
    if (!outcome->failures.len)
        return d ? guess_from_text(worker, a, outcome, d->at, scenario) : scenario;
    const Failure *failure = outcome->failures.items;
    const Trace *trace = outcome->trace;
    Packer packer = {.subject = worker->subject, .trace = trace, .arena = worker->scratch};
    bool *keep = NEW_ARRAY(worker->scratch, bool, scenario.len + 1);
    keep_inputs(worker, scenario, failure->error.value, keep);
    for (size_t i = 0; i < failure->error.arg_count; i++)
        keep_inputs(worker, scenario, failure->error.args[i], keep);
    for (int32_t at = failure->decision; at != DECISION_NONE;
         at = trace->decisions.items[at].outer) {
        const KeyPaths *inputs = packer_inputs(&packer, at);
        VEC_EACH (path, inputs)
            keep_near(scenario, *path, false, keep);
    }
    return scenario_subset(a, scenario, keep);
}

/* Nil when the error names no type. */
static Value value_wanted(Arena *a, const TemplateError *error)
{
    Value text = value_string(S("example"));
    bool names_type = error->kind == TEMPLATE_ERROR_ARGUMENT_TYPE;
    if (names_type && error->expected->kind == VALUE_STRING)
        return text;
    ValueMap *map = value_map_new(a, 1);
    value_map_put(a, map, S("example"), text);
    bool wants_map = (names_type && error->expected->kind == VALUE_MAP) ||
                     error->kind == TEMPLATE_ERROR_NOT_ITERABLE;
    return wants_map ? value_map(&go_map, map) : value_nil();
}

bool cause_retype(Worker *worker, Arena *a, const Outcome *outcome, Scenario *scenario)
{
    if (!outcome->failures.len)
        return false;
    const TemplateError *error = &outcome->failures.items->error;
    Choice retyped = {.value = value_wanted(worker->scratch, error), .basis = BASIS_GUESS};
    if (retyped.value.kind == VALUE_NIL || error->value.kind == VALUE_NIL ||
        !condition_path(worker->subject, worker->scratch, error->value, &retyped.path))
        return false;
    /* A value that is no shape was picked for its type, to answer a test of it. */
    const Choice *guess = scenario_covering(*scenario, retyped.path);
    if (!guess || guess->basis != BASIS_GUESS || !guess->shape)
        return false;
    *scenario = scenario_join(a, *scenario, scenario_copy(a, (Scenario){&retyped, 1}));
    return true;
}
