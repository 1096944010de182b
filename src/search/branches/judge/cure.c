/* Reads from a failure what the chart wants. */
#include "search/branches/judge/cure.h"

#include "search/branches/judge/fault.h"
#include "search/branches/solve/solve.h"
#include "search/branches/values/examples.h"

static void add_choice(Arena *a, Scenario *scenario, Choice choice)
{
    *scenario = scenario_join(a, *scenario, scenario_copy(a, (Scenario){&choice, 1}));
}

static bool touches(Scenario change, Scenario scenario)
{
    for (size_t i = 0; i < change.len; i++)
        if (scenario_find(scenario, change.items[i].path))
            return true;
    return false;
}

static bool is_destructive(Scenario change)
{
    for (size_t i = 0; i < change.len; i++)
        if (change.items[i].basis == BASIS_NULLED)
            return true;
    return false;
}

/* We guessed a text, and the chart says that it wants a map, or one of three words. */
static bool corrects_a_guess(Scenario change, Scenario scenario, Scenario pinned)
{
    const Choice *guess = change.len == 1 ? scenario_find(scenario, change.items->path) : NULL;
    return guess && choice_is_made_up(guess) && value_truth(change.items->value) &&
           !touches(change, pinned);
}

/* The first pass adds and corrects; the second takes back the choices that a solution would
 * overwrite. */
static bool adopt(Arena *a, const Solutions *solutions, int pass, Scenario pinned,
                  Scenario *scenario)
{
    for (size_t i = 0; i < solutions->len; i++) {
        Scenario change = solutions->items[i];
        bool is_addition = !touches(change, *scenario) && !is_destructive(change);
        if (pass == 0 && (is_addition || corrects_a_guess(change, *scenario, pinned))) {
            *scenario = scenario_join(a, *scenario, scenario_copy(a, change));
            return true;
        }
        if (pass == 1 && touches(change, *scenario) && !touches(change, pinned)) {
            for (size_t n = 0; n < change.len; n++)
                *scenario = scenario_without(a, *scenario, change.items[n].path);
            return true;
        }
    }
    return false;
}

/* `{{ required "set only one" .Values.never }}` on a line of its own, of a key that the chart
 * offers nowhere, is a `fail`. */
static bool only_refuses(Worker *worker, const Failure *failure)
{
    const Subject *subject = worker->subject;
    KeyPath path;
    if (failure->decision == DECISION_NONE ||
        !condition_path(subject, worker->scratch, failure->error.args[1], &path) ||
        keypath_enters_list(path) || examples_mention(subject, worker->scratch, path))
        return false;
    const Slot *slot = usage_find(subject->usage, path);
    return slot && slot->landing.kind == LANDING_LINES && !slot->landing.indented &&
           !slot_has(slot, USE_DUMPED);
}

/* The innermost condition is what the chart objects to; those around it only lead there. */
static bool avoid_refusal(Worker *worker, Arena *a, const Outcome *outcome, const Failure *failure,
                          Scenario pinned, Scenario *scenario)
{
    Solver solver = {&worker->shaper, worker->scratch, outcome->trace, 0};
    const TemplateError *error = &failure->error;
    if (error->arg_count == 2 && !only_refuses(worker, failure)) {
        Solutions solutions = solve_truth(&solver, error->args[1], true);
        if (adopt(a, &solutions, 0, pinned, scenario) || adopt(a, &solutions, 1, pinned, scenario))
            return true;
    }
    for (int32_t at = failure->decision; at != DECISION_NONE;) {
        const Decision *decision = &outcome->trace->decisions.items[at];
        Solutions solutions = solve_decision(&solver, decision->arm);
        if (!solutions.len)
            solutions = solve_assignment(&solver, at);
        if (adopt(a, &solutions, 0, pinned, scenario) || adopt(a, &solutions, 1, pinned, scenario))
            return true;
        at = decision->outer;
    }
    return false;
}

static void fill_blanks(Worker *worker, Arena *a, const Outcome *outcome, Value v, bool documented,
                        Scenario *fills)
{
    const Subject *subject = worker->subject;
    Terms terms = condition_terms(subject, worker->scratch, v);
    /* `default (printf "%s-logs" .bucket) .own` has nothing to fall back on either. */
    bool prints_a_blank = v.kind == VALUE_STRING && str_contains(value_str(v), S("(<nil>)"));
    if (terms.has_fallback && value_truth(v) && !prints_a_blank)
        return;
    VEC_EACH (input, &terms.inputs) {
        KeyPath path = input->path;
        if (!value_is_blank(input->value) || keypath_is_flag(path) ||
            scenario_find(outcome->scenario, path) || scenario_covering(*fills, path))
            continue;
        if (!documented || !subject->chart || examples_mention(subject, worker->scratch, path) ||
            scenario_covering(outcome->scenario, path) || keypath_enters_list(path))
            add_choice(a, fills, shapes_at(&worker->shaper, path)->items[0]);
    }
}

/* `if .tls.secret` shows that the user need not set `tls`, whatever a comment says about it. */
static bool fails_on_a_test(Worker *worker, const Outcome *outcome, const TemplateError *error)
{
    KeyPath path;
    if (error->kind != TEMPLATE_ERROR_NIL_POINTER || !worker->subject->chart ||
        !condition_path(worker->subject, worker->scratch, error->value, &path) ||
        scenario_covering(outcome->scenario, path) || keypath_enters_list(path))
        return false;
    return slot_has(slot_child(usage_find(worker->subject->usage, path), error->name),
                    USE_OPTIONAL);
}

/* `index .Values.proxies $name` needs that very entry: made-up keys would not hold `$name`. */
static bool fill_entry(Worker *worker, Arena *a, const TemplateError *error, Scenario *fills)
{
    KeyPath path;
    bool indexes_nothing = error->kind == TEMPLATE_ERROR_CALL && str_is(error->name, "index") &&
                           error->arg_count > 1 && error->args[0].kind == VALUE_NIL;
    if (!indexes_nothing || error->args[1].kind != VALUE_STRING || !error->args[1].len ||
        !condition_member_path(worker->subject, worker->scratch, error->args[0],
                               value_str(error->args[1]), &path))
        return false;
    add_choice(a, fills, shapes_at(&worker->shaper, path)->items[0]);
    return true;
}

static void fill_for_failure(Worker *worker, Arena *a, const Outcome *outcome,
                             const Failure *failure, bool documented, Scenario *fills)
{
    if (failure_has_wrong_dot(failure) ||
        (documented && fails_on_a_test(worker, outcome, &failure->error)))
        return;
    fill_blanks(worker, a, outcome, failure->error.value, documented, fills);
    for (size_t i = 0; i < failure->error.arg_count; i++)
        fill_blanks(worker, a, outcome, failure->error.args[i], documented, fills);
}

static bool prints_empty_collection(Value printed)
{
    return printed.kind == VALUE_STRING && STR_IN(str_trim(value_str(printed)), "{}", "[]");
}

Scenario cure_blanks(Worker *worker, Arena *a, const Outcome *outcome, Blanks which)
{
    Scenario fills = {0};
    bool documented = which == BLANKS_DOCUMENTED;
    VEC_EACH (failure, &outcome->failures)
        fill_for_failure(worker, a, outcome, failure, documented, &fills);
    if (!outcome->failures.len)
        VEC_EACH (print, &outcome->trace->prints)
            if (which == BLANKS_AND_EMPTY || !prints_empty_collection(print->value))
                fill_blanks(worker, a, outcome, print->value, documented, &fills);
    return fills;
}

Scenario cure_blank_guards(Worker *worker, Arena *a, const Outcome *outcome, Str word)
{
    Scenario fills = {0};
    VEC_EACH (decision, &outcome->trace->decisions) {
        const Statement *branch = decision->arm->branch;
        Span whole = {branch->span.source, branch->span.start, branch->as.branch.end_start};
        if (!word.len || str_contains(span_text(whole), word))
            fill_blanks(worker, a, outcome, decision->arm->value, true, &fills);
    }
    return fills;
}

Scenario cure_blank_lists(Worker *worker, Arena *a, const Outcome *outcome)
{
    Scenario fills = {0};
    VEC_EACH (decision, &outcome->trace->decisions)
        if (decision->arm->branch->kind == STATEMENT_RANGE && !value_truth(decision->arm->value))
            fill_blanks(worker, a, outcome, decision->arm->value, false, &fills);
    return fills;
}

bool cure_failure(Worker *worker, Arena *a, const Outcome *outcome, const Failure *failure,
                  Scenario pinned, Scenario *scenario)
{
    Scenario fills = {0};
    if (failure->error.kind == TEMPLATE_ERROR_REFUSED)
        return avoid_refusal(worker, a, outcome, failure, pinned, scenario);
    if (!fill_entry(worker, a, &failure->error, &fills))
        fill_for_failure(worker, a, outcome, failure, false, &fills);
    *scenario = scenario_join(a, *scenario, fills);
    return fills.len > 0;
}

static KeyPath path_of_fault(Worker *worker, const HelmSchemaFault *fault, Scenario scenario)
{
    Arena *a = worker->scratch;
    Value values = scenario_overlay(a, scenario, worker->subject->values, NULL, NULL);
    KeyPath path = {0};
    uint64_t index;
    VEC_EACH (key, &fault->unit->prefix)
        path = keypath_key(a, path, *key);
    VEC_EACH (key, &fault->fault.path) {
        const Value *parent = keypath_find(&values, path);
        parent = parent ? parent : keypath_find(&worker->subject->values, path);
        bool is_item = parent && parent->kind == VALUE_LIST && str_to_u64(*key, &index);
        path = is_item ? keypath_item(a, path, index) : keypath_key(a, path, *key);
    }
    return fault->fault.key.len ? keypath_key(a, path, fault->fault.key) : path;
}

/* A value of ours that the schema forbids is not patched up: then no user could write it. */
static bool satisfy_schema(Worker *worker, Arena *a, const HelmSchemaFault *fault,
                           Scenario *scenario)
{
    KeyPath path = path_of_fault(worker, fault, *scenario);
    bool is_missing = strcmp(fault->fault.keyword, "required") == 0;
    if (!path.len || scenario_find(*scenario, path) ||
        (!is_missing &&
         (scenario_covering(*scenario, path) || !value_is_blank(fault->fault.instance))))
        return false;
    add_choice(a, scenario, shapes_at(&worker->shaper, path)->items[0]);
    return true;
}

bool outcome_is_refused(const Outcome *outcome)
{
    VEC_EACH (failure, &outcome->failures)
        if (failure->error.kind == TEMPLATE_ERROR_REFUSED)
            return true;
    return outcome->schema_faults.len > 0;
}

Outcome *cure_chart(Worker *worker, Arena *a, Pages traced, Scenario *scenario, unsigned mode,
                    bool spare_crashes)
{
    Scenario pinned = *scenario;
    for (int round = 0;; round++) {
        Outcome *outcome = probe(worker, traced, *scenario, mode | PROBE_TRACED | PROBE_WHOLE);
        bool changed = false;
        if (round == CURE_MAX_ROUNDS)
            return outcome;
        VEC_EACH (fault, &outcome->schema_faults)
            changed |= satisfy_schema(worker, a, fault, scenario);
        VEC_EACH (failure, &outcome->failures)
            if (!changed && (failure->error.kind == TEMPLATE_ERROR_REFUSED || !spare_crashes))
                changed = cure_failure(worker, a, outcome, failure, pinned, scenario);
        if (!changed)
            return outcome;
    }
}
