/* Marks each choice that lies above or below a path on which the failure rests. */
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

Scenario cause_guess(Worker *worker, Arena *a, const Outcome *outcome, Scenario scenario)
{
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
