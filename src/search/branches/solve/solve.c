/* Takes `and`, `or` and `not` apart by rule. Any other test is solved by trying likely values for
 * each of its inputs, and through the decisions of the helpers that it calls. */
#include "search/branches/solve/solve.h"

#include "search/branches/solve/candidates.h"

static void solve(Solver *solver, Value v, bool wanted, Solutions *out);

static void add(Solutions *solutions, Scenario solution)
{
    uint64_t hash = scenario_hash(solution);
    for (size_t i = 0; i < solutions->len; i++)
        if (scenario_hash(solutions->items[i]) == hash)
            return;
    if (solution.len && solutions->len < SOLVE_MAX_SOLUTIONS)
        solutions->items[solutions->len++] = solution;
}

static bool is_done(const Solver *solver, const Solutions *solutions)
{
    return solutions->len == SOLVE_MAX_SOLUTIONS || solver->steps >= SOLVE_MAX_STEPS;
}

static void solve_any(Solver *solver, const Lineage *call, bool wanted, bool last_first,
                      Solutions *out)
{
    size_t count = call->as.call.count;
    for (size_t i = 0; i < count; i++)
        solve(solver, call->as.call.args[last_first ? count - 1 - i : i], wanted, out);
}

static void solve_all(Solver *solver, const Lineage *call, bool wanted, Solutions *out)
{
    Solutions combined = {.len = 1};
    for (size_t i = 0; i < call->as.call.count; i++) {
        Solutions one = {0};
        if (value_truth(call->as.call.args[i]) == wanted)
            continue;
        solve(solver, call->as.call.args[i], wanted, &one);
        Scenario before = combined.items[0];
        if (!one.len)
            return;
        for (combined.len = 0; combined.len < one.len; combined.len++)
            combined.items[combined.len] =
                scenario_join(solver->arena, before, one.items[combined.len]);
    }
    for (size_t i = 0; i < combined.len; i++)
        add(out, combined.items[i]);
}

/* `hasKey .x "k"`, or `has "k" (keys .x)`. */
static bool tests_key(Value v, Value *map, Value *key)
{
    Str name = condition_function(v);
    if (!STR_IN(name, "hasKey", "has"))
        return false;
    const Value *args = v.lineage->as.call.args;
    if (str_is(name, "hasKey")) {
        *map = args[0];
        *key = args[1];
        return true;
    }
    if (!lineage_is_call(args[1].lineage, "keys") || args[1].lineage->as.call.count != 1)
        return false;
    *map = args[1].lineage->as.call.args[0];
    *key = args[0];
    return key->kind == VALUE_STRING;
}

static bool solve_has_key(Solver *solver, Value v, bool wanted, Solutions *out)
{
    Arena *a = solver->arena;
    Value map, key;
    KeyPath path;
    if (!tests_key(v, &map, &key) ||
        !condition_member_path(solver->shaper->subject, a, map, value_str(key), &path))
        return false;
    Choice removed = {.path = path, .basis = BASIS_NULLED};
    Scenario solution =
        scenario_of(a, wanted ? shapes_at(solver->shaper, path)->items[0] : removed);
    add(out, solution);
    /* A map of one entry may be a choice between keys, as in `{secret: x}` or `{configMap: x}`. */
    if (wanted && map.as.map->len == 1 &&
        condition_member_path(solver->shaper->subject, a, map, map.as.map->entries->key,
                              &removed.path))
        add(out, scenario_join(a, solution, scenario_of(a, removed)));
    return true;
}

static bool keeps_guards(Solver *solver, Scenario change)
{
    return !solver->decision ||
           solve_broken_guard(solver, solver->decision->outer, change) == DECISION_NONE;
}

/* The first candidate that turns `v` may turn a guard too. To get past `else if eq .type "b"`,
 * it takes "c": "a" would stop at the `if` before it. */
static void try_candidates(Solver *solver, Value v, const Choices *candidates, bool wanted,
                           Solutions *out)
{
    Scenario first = {0};
    VEC_EACH (candidate, candidates) {
        Scenario change = {candidate, 1};
        Value result;
        if (!condition_evaluate(solver->shaper->subject, solver->arena, v, change, wanted, &result,
                                &solver->steps) ||
            value_truth(result) != wanted)
            continue;
        bool is_word = candidate->value.kind == VALUE_STRING && candidate->value.len;
        if ((!first.len && !is_word) || keeps_guards(solver, change)) {
            add(out, change);
            return;
        }
        first = first.len ? first : change;
    }
    add(out, first);
}

static void try_inputs(Solver *solver, Value v, const Terms *terms, bool wanted, Solutions *out)
{
    Arena *a = solver->arena;
    size_t enough = out->len + 2;
    VEC_EACH (input, &terms->inputs) {
        if (is_done(solver, out) || out->len == enough)
            return;
        solver->steps++;
        Choices candidates = candidates_for(solver->shaper, a, input, terms);
        try_candidates(solver, v, &candidates, wanted, out);
    }
}

static bool writes_something(const Statement *body)
{
    for (; body; body = body->next)
        if (body->kind != STATEMENT_TEXT || str_trim(body->as.text).len)
            return true;
    return false;
}

/* A helper's output changes when one of its decisions does. Text comes from an arm that is not
 * taken yet, and goes with one that is. */
static void try_helper(Solver *solver, const Lineage *call, Solutions *out)
{
    const Included *included = trace_included(solver->trace, call);
    bool silent = !str_trim(call->as.call.output->text).len;
    for (int32_t i = included ? included->end : 0; included && i-- > included->first;) {
        const Trail *arm = solver->trace->decisions.items[i].arm;
        bool body = silent ? !arm->body : arm->body;
        if (writes_something(body ? arm->branch->as.branch.body : arm->branch->as.branch.otherwise))
            solve(solver, arm->value, !arm->body, out);
    }
}

static void try_helpers(Solver *solver, const Terms *terms, bool wanted, Solutions *out)
{
    bool any_speaks = false;
    VEC_EACH (call, &terms->includes)
        any_speaks |= str_trim((*call)->as.call.output->text).len > 0;
    VEC_EACH (call, &terms->includes)
        if (wanted || !any_speaks || str_trim((*call)->as.call.output->text).len)
            try_helper(solver, *call, out);
}

static bool is_merge(Str function)
{
    return function.len &&
           STR_IN(function, "merge", "mergeOverwrite", "mustMerge", "mustMergeOverwrite", "concat");
}

static void solve(Solver *solver, Value v, bool wanted, Solutions *out)
{
    v = condition_unwrap(v);
    if (!v.lineage || v.lineage->kind == LINEAGE_LITERAL || is_done(solver, out))
        return;
    solver->steps += 5;
    Str name = condition_function(v);
    const Lineage *call = v.lineage;
    bool is_and = name.len && STR_IN(name, "and", "all");
    if (name.len && STR_IN(name, "not", "empty")) {
        solve(solver, call->as.call.args[0], !wanted, out);
    } else if (wanted && is_merge(name)) {
        solve_any(solver, call, true, true, out);
    } else if (is_and || (name.len && STR_IN(name, "or", "any", "coalesce", "default"))) {
        if (is_and == wanted)
            solve_all(solver, call, wanted, out);
        else
            solve_any(solver, call, wanted, is_and || str_is(name, "default"), out);
    } else if (!solve_has_key(solver, v, wanted, out)) {
        Terms terms = condition_terms(solver->shaper->subject, solver->arena, v);
        size_t before = out->len, spent = solver->steps;
        try_inputs(solver, v, &terms, wanted, out);
        solver->steps = MIN(solver->steps, spent + SOLVE_MAX_STEPS / 2);
        if (out->len == before)
            try_helpers(solver, &terms, wanted, out);
    }
}

Solutions solve_truth(Solver *solver, Value condition, bool wanted)
{
    Solutions solutions = {0};
    solver->steps = 0;
    solve(solver, condition, wanted, &solutions);
    return solutions;
}

Solutions solve_decision(Solver *solver, const Trail *arm)
{
    return solve_truth(solver, arm->value, !arm->body);
}

static bool encloses(const Statement *branch, Span inner)
{
    return branch->span.source == inner.source && branch->span.end <= inner.start &&
           inner.start < branch->as.branch.end_start;
}

/* The last arm before `decision` that holds `expr`, unless it holds that decision too. */
static const Trail *arm_that_ran(Solver *solver, const Expr *expr, int32_t decision)
{
    const Decision *all = solver->trace->decisions.items;
    Span reader = all[decision].arm->branch->span;
    for (int32_t at = decision; at-- > 0 && solver->steps++ < SOLVE_MAX_STEPS;)
        if (encloses(all[at].arm->branch, expr->span))
            return encloses(all[at].arm->branch, reader) ? NULL : all[at].arm;
    return NULL;
}

static const Trail *find_assignment(Solver *solver, Value v, int32_t decision, int depth)
{
    const Lineage *made = v.lineage;
    if (!made || depth == CONDITION_MAX_DEPTH || solver->steps++ >= SOLVE_MAX_STEPS)
        return NULL;
    bool is_call = made->kind == LINEAGE_CALL;
    if (!is_call && made->kind != LINEAGE_LITERAL)
        return NULL;
    const Expr *expr = is_call ? made->as.call.expr : made->as.literal;
    Span test = solver->trace->decisions.items[decision].arm->branch->span;
    bool is_in_test = expr->span.source == test.source && test.start <= expr->span.start &&
                      expr->span.start < test.end;
    const Trail *arm = is_in_test ? NULL : arm_that_ran(solver, expr, decision);
    for (size_t i = 0; !arm && is_call && i < made->as.call.count; i++)
        arm = find_assignment(solver, made->as.call.args[i], decision, depth + 1);
    return arm;
}

static const Variable *variable_read_by(const Expr *e)
{
    if (e->kind == EXPR_VARIABLE)
        return &e->as.variable;
    const Variable *found = e->kind == EXPR_GROUP ? variable_read_by(e->as.group.inner) : NULL;
    for (size_t i = 0; !found && i < e->arg_count; i++)
        found = variable_read_by(e->args[i]);
    return found;
}

static bool assigns(const Statement *s, const Variable *variable)
{
    for (; s; s = s->next) {
        bool is_branch =
            s->kind == STATEMENT_IF || s->kind == STATEMENT_WITH || s->kind == STATEMENT_RANGE;
        if (is_branch &&
            (assigns(s->as.branch.body, variable) || assigns(s->as.branch.otherwise, variable)))
            return true;
        if (s->kind == STATEMENT_SET && s->expr->kind == EXPR_GROUP && s->expr->as.group.assigns &&
            str_eq(s->expr->as.group.variables[0].name, variable->name))
            return true;
    }
    return false;
}

/* The last decision before `decision`, in the same call, whose other arm sets its variable. */
static const Trail *arm_that_skipped(Solver *solver, int32_t decision)
{
    const Decision *all = solver->trace->decisions.items;
    const Variable *variable = variable_read_by(all[decision].arm->branch->expr);
    for (int32_t at = decision; variable && at-- > 0 && solver->steps++ < SOLVE_MAX_STEPS;) {
        const Trail *arm = all[at].arm;
        const Statement *skipped =
            arm->body ? arm->branch->as.branch.otherwise : arm->branch->as.branch.body;
        if (all[at].context == all[decision].context && assigns(skipped, variable))
            return arm;
    }
    return NULL;
}

Solutions solve_assignment(Solver *solver, int32_t decision)
{
    solver->steps = 0;
    Value condition = solver->trace->decisions.items[decision].arm->value;
    const Trail *arm = find_assignment(solver, condition, decision, 0);
    arm = arm ? arm : arm_that_skipped(solver, decision);
    return arm ? solve_decision(solver, arm) : (Solutions){0};
}

int32_t solve_broken_guard(Solver *solver, int32_t decision, Scenario change)
{
    int32_t broken = DECISION_NONE;
    for (; decision != DECISION_NONE; decision = solver->trace->decisions.items[decision].outer) {
        const Trail *arm = solver->trace->decisions.items[decision].arm;
        Value result;
        if (!condition_evaluate(solver->shaper->subject, solver->arena, arm->value, change,
                                !arm->body, &result, &solver->steps) ||
            value_truth(result) != arm->body)
            broken = decision;
    }
    return broken;
}
