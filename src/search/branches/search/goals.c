/* Turns a trace into the next scenarios: arms not yet taken, and printed values that are too small
 * to show how they are laid out. */
#include "search/branches/judge/cure.h"
#include "search/branches/judge/fault.h"
#include "search/branches/search/helpers.h"
#include "search/branches/solve/batch.h"
#include "template/engine/function.h"

enum { TURNS_PER_ARM = 6 }; /* of a loop, that are looked at for one that can be solved */
enum { ROUTE_MAX_LENGTH = 64 };
/* Values of ours inside one another. A helper that walks a tree would have them go on for ever. */
enum { NESTING_MAX = 4 };

/* Changes that add output are kept apart from those that take it away, so that one line of
 * scenarios ends with everything on. */
#define ADDING_BATCHES 0x0000ffffu
#define REMOVING_BATCHES 0xffff0000u

typedef struct {
    Search *search;
    Scenario from;
    Solver solver;
    Packer packer;
    KeySet handled, turns, progress;
    bool *is_needed; /* by decision: it is in a helper on which an arm of this page hangs */
} Planner;

static bool adds(Scenario change)
{
    for (size_t i = 0; i < change.len; i++)
        if (!value_truth(change.items[i].value) ||
            str_eq(change.items[i].path, KEYPATH_KUBE_VERSION))
            return false;
    return true;
}

/* Such a change is worth one try in a helper, not one for each of its callers. */
static bool is_minor(Scenario change)
{
    const Choice *choice = &change.items[0];
    return choice->basis == BASIS_EMPTIED || choice->basis == BASIS_NULLED ||
           (choice_is_made_up(choice) && !choice->shape);
}

static bool value_is_filled_map(const Value *value)
{
    return value && value->kind == VALUE_MAP && value->as.map->len;
}

/* Without this map, other lines of the template are likely to fail. */
static bool removes_structure(const Subject *subject, Scenario change)
{
    for (size_t i = 0; i < change.len; i++) {
        const Slot *slot = usage_find(subject->usage, change.items[i].path);
        const Choice *choice = &change.items[i];
        bool is_retyped = choice->basis == BASIS_GUESS && !choice->shape &&
                          choice->value.kind != VALUE_MAP &&
                          value_is_filled_map(keypath_find(&subject->values, choice->path));
        if ((choice->basis == BASIS_NULLED || is_retyped) && slot && slot->children.len)
            return true;
    }
    return false;
}

static bool is_too_deep(Scenario from, KeyPath path)
{
    size_t around = 0;
    for (size_t i = 0; i < from.len; i++)
        around += str_starts(path, from.items[i].path);
    return around >= NESTING_MAX;
}

/* Until all pages have had their turn, only one of them works hard at the arms of helpers. */
static bool may_defer(const Search *search, const Decision *decision)
{
    return decision->context && !search->leads && !search->taken_elsewhere;
}

static bool leads_to_refusal(const Trail *taken)
{
    const Statement *branch = taken->branch;
    for (const Statement *s = taken->body ? branch->as.branch.otherwise : branch->as.branch.body; s;
         s = s->next)
        if (expr_calls_fail(s->expr))
            return true;
    return false;
}

static bool offers_a_choice(const Expr *expr, bool to_be_true)
{
    if (expr->kind == EXPR_GROUP)
        return offers_a_choice(expr->as.group.inner, to_be_true);
    if (expr->kind == EXPR_VARIABLE)
        return true;
    if (expr->kind != EXPR_CALL)
        return false;
    Str name = expr->as.call.name;
    if (!STR_IN(name, "and", "not", "empty", "or") || str_is(name, to_be_true ? "or" : "and"))
        return true;
    for (size_t i = 0; i < expr->arg_count; i++)
        if (offers_a_choice(expr->args[i], expr->arg_count == 1 ? !to_be_true : to_be_true))
            return true;
    return false;
}

/* Drops the solutions that turn a guard which nothing else could hold: `if .x` around `range .x`.
 */
static void drop_impossible(Planner *planner, const Decision *decision, Solutions *solutions)
{
    size_t kept = 0;
    for (size_t i = 0; i < solutions->len; i++) {
        int32_t broken = solve_broken_guard(&planner->solver, decision->outer, solutions->items[i]);
        const Trail *guard = broken < 0 ? NULL : planner->solver.trace->decisions.items[broken].arm;
        if (!guard || offers_a_choice(guard->branch->expr, guard->body))
            solutions->items[kept++] = solutions->items[i];
    }
    solutions->len = kept;
}

static ArmState obstacle_to(Planner *planner, const Decision *decision, size_t found,
                            size_t possible)
{
    int32_t index = (int32_t)(decision - planner->solver.trace->decisions.items);
    if (found && !possible)
        return ARM_EXCLUDED;
    return found || packer_inputs(&planner->packer, index)->len ? ARM_UNSOLVED : ARM_FIXED;
}

/* An `else` with branches of its own is meant for users, whatever it takes to get there. */
static bool has_more_branches(const Trail *taken)
{
    for (const Statement *s = taken->branch->as.branch.otherwise; s && taken->body; s = s->next)
        if (s->kind == STATEMENT_IF || s->kind == STATEMENT_WITH || s->kind == STATEMENT_RANGE)
            return true;
    return false;
}

static void add_pending(Planner *planner, const Decision *decision, const Solutions *solutions)
{
    Search *search = planner->search;
    const Decision *all = planner->solver.trace->decisions.items;
    bool wanted = !decision->arm->body;
    Pending pending = {
        decision_key(decision, wanted, false), template_arm(decision->arm->branch, wanted),
        planner->from, .route_length = 1,
        .is_dead_end = leads_to_refusal(decision->arm) ||
                       (removes_structure(search->worker->subject, solutions->items[0]) &&
                        !has_more_branches(decision->arm))};
    if (search_has_taken(search, pending.key) ||
        !keyset_add(search->arena, &search->tried,
                    key_mix(pending.key, scenario_hash(solutions->items[0]))))
        return;
    for (size_t i = 0; i < MIN(solutions->len, COUNT(pending.solutions)); i++)
        pending.solutions[i] = scenario_copy(search->arena, solutions->items[i]);
    for (int32_t at = decision->outer; at != DECISION_NONE; at = all[at].outer)
        pending.route_length++;
    if (pending.route_length > ROUTE_MAX_LENGTH)
        return;
    uint64_t *route = NEW_ARRAY(search->arena, uint64_t, pending.route_length);
    size_t step = pending.route_length - 1;
    route[step] = decision_key(decision, wanted, true);
    for (int32_t at = decision->outer; at != DECISION_NONE; at = all[at].outer)
        route[--step] = decision_key(&all[at], all[at].arm->body, true);
    pending.route = route;
    if (may_defer(search, decision))
        VEC_PUSH(search->arena, &search->deferred, pending);
    else
        VEC_PUSH(search->arena, &search->pending, pending);
}

/* `range .` right inside `with`, however the value was computed. */
static bool repeats_its_guard(const Trace *trace, const Decision *decision)
{
    if (decision->outer == DECISION_NONE)
        return false;
    const Trail *arm = decision->arm, *guard = trace->decisions.items[decision->outer].arm;
    return arm->body && arm->value.lineage && arm->value.lineage == guard->value.lineage &&
           guard->branch->kind == STATEMENT_WITH && guard->body;
}

/* How many of its arguments an `and` that is false has got through; else 0. */
static size_t progress_of(const Decision *decision)
{
    const Trail *arm = decision->arm;
    return !arm->body && lineage_is_call(arm->value.lineage, "and")
               ? arm->value.lineage->as.call.count - 1
               : 0;
}

/* Of the turns of a loop, the one that came closest to an arm is solved first. */
static void note_progress(Planner *planner)
{
    VEC_EACH (decision, &planner->solver.trace->decisions)
        for (size_t got = progress_of(decision); got > 0; got--)
            keyset_add(planner->solver.arena, &planner->progress,
                       decision_key(decision, true, true) + got);
}

/* `if include "hasSecrets" .` may take several steps inside that helper, which no other page will
 * take for this one. */
static void note_needed_helpers(Planner *planner)
{
    Search *search = planner->search;
    const Trace *trace = planner->solver.trace;
    planner->is_needed = NEW_ARRAY(planner->solver.arena, bool, trace->decisions.len + 1);
    VEC_EACH (decision, &trace->decisions) {
        bool wanted = !decision->arm->body;
        if (search_has_taken(search, decision_key(decision, wanted, false)) ||
            keyset_has(&search->given_up, decision_key(decision, wanted, true)) ||
            leads_to_refusal(decision->arm) || helpers_only_compute(search, decision->arm))
            continue;
        Terms terms =
            condition_terms(search->worker->subject, planner->solver.arena, decision->arm->value);
        VEC_EACH (call, &terms.includes) {
            const Included *included = trace_included(trace, *call);
            for (int32_t i = included ? included->first : 0; included && i < included->end; i++)
                planner->is_needed[i] = true;
        }
    }
}

static void plan_decision(Planner *planner, const Decision *decision)
{
    Search *search = planner->search;
    bool wanted = !decision->arm->body;
    uint64_t key = decision_key(decision, wanted, true);
    uint64_t anywhere = decision_key(decision, wanted, false);
    if (keyset_has(&search->covered, key) || keyset_has(&search->given_up, key) ||
        keyset_has(&planner->handled, key) ||
        keyset_has(&planner->progress, key + progress_of(decision) + 1) ||
        !keyset_add_up_to(planner->solver.arena, &planner->turns, key, TURNS_PER_ARM))
        return;
    bool is_needed = planner->is_needed[decision - planner->solver.trace->decisions.items];
    bool is_shared = decision->context && !is_needed && helpers_only_compute(search, decision->arm);
    if (is_shared && search_has_taken(search, anywhere)) {
        keyset_add(search->arena, &search->given_up, key);
        return;
    }

    if (repeats_its_guard(planner->solver.trace, decision)) {
        worker_note_arm(search->worker, template_arm(decision->arm->branch, wanted), ARM_EXCLUDED);
        keyset_add(search->arena, &search->given_up, key);
        return;
    }

    planner->solver.decision = decision;
    Solutions solutions = solve_decision(&planner->solver, decision->arm);
    size_t found = solutions.len;
    search->worker->spent += planner->solver.steps;
    drop_impossible(planner, decision, &solutions);
    ArmState state = obstacle_to(planner, decision, found, solutions.len);
    if (state != ARM_FIXED)
        keyset_add(planner->solver.arena, &planner->handled, key);
    worker_note_arm(search->worker, template_arm(decision->arm->branch, wanted), state);
    if (state == ARM_EXCLUDED)
        keyset_add(search->arena, &search->given_up, key);
    if (solutions.len)
        add_pending(planner, decision, &solutions);
    if (solutions.len && is_shared && may_defer(search, decision)) {
        keyset_add(search->arena, &search->given_up, key);
        return;
    }
    for (size_t i = 0; i < solutions.len && !leads_to_refusal(decision->arm); i++) {
        Scenario change = solutions.items[i];
        uint64_t attempt = key_mix(is_minor(change) ? anywhere + 1 : key, scenario_hash(change));
        if (is_minor(change) &&
            (keyset_has(&search->covered, anywhere) || keyset_has(&planner->handled, anywhere)))
            break;
        if (keyset_has(&search->tried, attempt) ||
            is_too_deep(planner->from, change.items[0].path) ||
            removes_structure(search->worker->subject, change) ||
            solve_broken_guard(&planner->solver, decision->outer, change) != DECISION_NONE)
            continue;
        keyset_add(planner->solver.arena, &planner->handled, anywhere);
        if (packer_add(&planner->packer, change, decision->outer,
                       adds(change) ? ADDING_BATCHES : REMOVING_BATCHES))
            keyset_add(search->arena, &search->tried, attempt);
        return;
    }
    /* A condition that has resisted twice is not tried a third time. One that read no value may yet
     * do so, as `$on` does after `if hasKey . "enabled"` has set it. */
    if (state == ARM_FIXED && !keyset_has(&search->covered, anywhere))
        return;
    if (keyset_has(&search->covered, anywhere) ||
        (!solutions.len && !keyset_add(search->arena, &search->given_up, key + 1)))
        keyset_add(search->arena, &search->given_up, key);
}

static bool is_single(Value v)
{
    return (v.kind == VALUE_LIST && v.len == 1) || (v.kind == VALUE_MAP && v.as.map->len == 1);
}

/* A value with more to it than the input has now. */
static bool fuller_value(Planner *planner, const Operand *input, Choice *out)
{
    Worker *worker = planner->search->worker;
    const Slot *slot = usage_find(worker->subject->usage, input->path);
    bool is_text = input->value.kind == VALUE_STRING && slot && slot->landing.indented &&
                   slot->landing.kind == LANDING_TEXT && !slot_has(slot, USE_QUOTED);
    if (!value_is_blank(input->value) && !is_text && !is_single(input->value))
        return false;
    *out = shapes_at(&worker->shaper, input->path)->items[0];
    bool is_known_list = out->value.kind == VALUE_LIST && out->basis == BASIS_CERTAIN;
    if (is_single(input->value) && input->value.kind == VALUE_LIST && !is_known_list)
        *out = (Choice){input->path, shape_grow(worker->scratch, input->value), BASIS_LIKELY, 0};
    else if (is_single(input->value) && input->value.kind == VALUE_MAP)
        return out->value.kind == VALUE_MAP && out->basis != BASIS_GUESS;
    return true;
}

static void plan_fill(Planner *planner, Value v, int32_t guard)
{
    Search *search = planner->search;
    Terms terms = condition_terms(search->worker->subject, planner->solver.arena, v);
    Choice fill;
    search->worker->spent += terms.inputs.len * (1 + planner->from.len / 16);
    VEC_EACH (input, &terms.inputs) {
        uint64_t key = str_hash(input->path);
        if (keypath_is_flag(input->path) || scenario_find(planner->from, input->path) ||
            keyset_has(&search->tried, key) || is_too_deep(planner->from, input->path) ||
            !fuller_value(planner, input, &fill))
            continue;
        Scenario change = scenario_of(planner->solver.arena, fill);
        if (solve_broken_guard(&planner->solver, guard, change) == DECISION_NONE &&
            packer_add(&planner->packer, change, guard, ADDING_BATCHES))
            keyset_add(search->arena, &search->tried, key);
    }
}

static bool may_be_too_small(Value printed)
{
    if (printed.kind != VALUE_STRING)
        return value_is_blank(printed);
    const Lineage *made = printed.lineage;
    const Function *function = made && made->kind == LINEAGE_CALL ? made->as.call.function : NULL;
    if (function_has(function, TRAIT_INDENTS))
        return !str_is(condition_function(made->as.call.args[1]), "include") ||
               str_count_char(value_str(printed), '\n') < 2;
    if (printed.len <= 4)
        return STR_IN(value_str(printed), "", "\"\"", "''", "{}", "[]", "null");
    return function_has(function, TRAIT_YAML_BLOCK | TRAIT_TRIMS) || lineage_is_call(made, "tpl");
}

void goals_enqueue(Search *search, Scenario from, const Outcome *outcome)
{
    Worker *worker = search->worker;
    const Trace *trace = outcome->trace;
    Planner planner = {
        search, from, .solver = {&worker->shaper, worker->scratch, trace, 0},
        .packer = {.subject = worker->subject, .trace = trace, .arena = worker->scratch}};
    note_progress(&planner);
    note_needed_helpers(&planner);
    VEC_EACH (decision, &trace->decisions) {
        const Trail *arm = decision->arm;
        plan_decision(&planner, decision);
        if (arm->branch->kind == STATEMENT_RANGE && is_single(arm->value))
            plan_fill(&planner, arm->value, decision->outer);
    }
    if (!search->pages.items[0]->is_notes)
        VEC_EACH (print, &trace->prints)
            if (may_be_too_small(print->value))
                plan_fill(&planner, print->value, print->outer);
    for (size_t i = 0; i < BATCH_COUNT; i++) {
        Scenario batch = planner.packer.batches[i];
        if (batch.len)
            search_enqueue(search,
                           scenario_join(search->arena, from, scenario_copy(search->arena, batch)));
    }
}
