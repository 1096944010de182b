/* Reads which values each recorded condition depends on, and how the conditions nest. */
#include "search/branches/judge/guards.h"

#include "search/branches/solve/condition.h"

enum { SETTINGS_TOLD_APART = 64 }; /* one bit each */

static Terms terms_of(Worker *worker, const Decision *decision)
{
    return condition_terms(worker->subject, worker->scratch, decision->arm->value);
}

static bool reads(const Terms *terms, KeyPath path)
{
    VEC_EACH (input, &terms->inputs)
        if (str_starts(input->path, path) || str_starts(path, input->path))
            return true;
    return false;
}

static bool holds_text(Value v, Str text)
{
    for (size_t i = 0; v.kind == VALUE_LIST && i < v.len; i++)
        if (holds_text(v.as.items[i], text))
            return true;
    return v.kind == VALUE_STRING && str_eq(value_str(v), text);
}

/* `eq (lower .mode) "ha"`, but not `eq (printf "%T" .mode) "string"`, which compares the type. */
static bool is_value_itself(Worker *worker, Value operand, KeyPath path)
{
    Terms terms = condition_terms(worker->subject, worker->scratch, operand);
    VEC_EACH (constant, &terms.constants)
        if (holds_text(*constant, S("%T")))
            return false;
    return reads(&terms, path) && !terms.tests_kind;
}

/* Whether the condition has the choice's text on one side of a comparison, as a constant, and its
 * path on the other. */
static bool names(Worker *worker, Value condition, const Choice *choice, int depth)
{
    Str function = condition_function(condition);
    if (!function.len || depth > CONDITION_MAX_DEPTH)
        return false;
    bool has_value = false, has_constant = false;
    for (size_t i = 0; i < condition.lineage->as.call.count; i++) {
        Value operand = condition.lineage->as.call.args[i];
        if (STR_IN(function, "and", "or", "not")) {
            if (names(worker, operand, choice, depth + 1))
                return true;
        } else if (STR_IN(function, "eq", "ne", "has", "mustHas")) {
            bool is_itself = is_value_itself(worker, operand, choice->path);
            has_value |= is_itself;
            has_constant |= !is_itself && holds_text(operand, value_str(choice->value));
        }
    }
    return has_value && has_constant;
}

Comparison guards_comparison(Worker *worker, const Outcome *outcome, const Choice *choice)
{
    Comparison found = {0};
    if (choice->value.kind != VALUE_STRING)
        return found;
    VEC_EACH (decision, &outcome->trace->decisions) {
        Terms terms = terms_of(worker, decision);
        if (!reads(&terms, choice->path))
            continue;
        found.is_version |= terms.compares_versions;
        found.is_named |= names(worker, decision->arm->value, choice, 0);
        /* A helper may print the comparison's result, for its caller to test. */
        VEC_EACH (call, &terms.includes) {
            const Output *output = (*call)->as.call.output;
            for (size_t i = 0; i < output->segment_count; i++)
                found.is_named |= output->segments[i].statement->kind != STATEMENT_TEXT &&
                                  names(worker, output->segments[i].value, choice, 0);
        }
    }
    return found;
}

/* `range .Values.providers` reads the setting that made the providers, and not also each setting
 * inside them. */
static bool reads_setting(const Terms *terms, Scenario settings, size_t index)
{
    KeyPath path = settings.items[index].path;
    if (!scenario_covering((Scenario){settings.items, index}, path))
        return reads(terms, path);
    VEC_EACH (input, &terms->inputs)
        if (str_starts(input->path, path))
            return true;
    return false;
}

/* For each decision, the settings that it reads, also through the conditions of its helpers. */
static uint64_t *settings_read(Worker *worker, const Trace *trace, Scenario settings)
{
    uint64_t *read = NEW_ARRAY(worker->scratch, uint64_t, trace->decisions.len);
    for (size_t at = 0; at < trace->decisions.len; at++) {
        Terms terms = terms_of(worker, &trace->decisions.items[at]);
        for (size_t i = 0; i < MIN(settings.len, SETTINGS_TOLD_APART); i++)
            read[at] |= (uint64_t)reads_setting(&terms, settings, i) << i;
        VEC_EACH (call, &terms.includes) {
            const Included *inner = trace_included(trace, *call);
            for (int32_t i = inner ? inner->first : 0; inner && i < inner->end; i++)
                read[at] |= read[i];
        }
    }
    return read;
}

static bool is_either(const Decision *decision)
{
    return str_is(condition_function(decision->arm->value), "or");
}

bool guards_are_nested(Worker *worker, const Outcome *outcome, Scenario settings)
{
    const Trace *trace = outcome->trace;
    uint64_t *read = settings_read(worker, trace, settings), all = 0;
    /* `if or .a .b` around `if .a` and `if .b` makes neither the guard of the other. */
    uint64_t plainly_read = 0;
    for (size_t at = 0; at < trace->decisions.len; at++)
        plainly_read |= is_either(&trace->decisions.items[at]) ? 0 : read[at];
    for (size_t at = 0; at < trace->decisions.len; at++) {
        if (is_either(&trace->decisions.items[at]))
            read[at] &= ~plainly_read;
        int32_t outer = trace->decisions.items[at].outer;
        read[at] |= outer == DECISION_NONE ? 0 : read[outer];
        all |= read[at];
    }
    for (size_t at = 0; at < trace->decisions.len; at++)
        if (read[at] == all)
            return true;
    return all == 0;
}

static bool encloses(const Statement *branch, Span at)
{
    return at.source == branch->span.source && branch->span.start < at.start &&
           at.start < branch->as.branch.end_start;
}

static bool lies_behind(const Origin *origin, const Decision *decision)
{
    bool is_inside = encloses(decision->arm->branch, origin->template);
    for (size_t i = 0; i < origin->include_count; i++)
        is_inside |= encloses(decision->arm->branch, origin->includes[i]);
    return is_inside;
}

/* The inputs of the conditions that are around `place` and not around `other`. */
static Terms own_guards(Worker *worker, const Trace *trace, const Origin *place,
                        const Origin *other)
{
    Terms own = {0};
    VEC_EACH (decision, &trace->decisions) {
        if (!lies_behind(place, decision) || lies_behind(other, decision))
            continue;
        Terms terms = terms_of(worker, decision);
        VEC_APPEND(worker->scratch, &own.inputs, &terms.inputs);
    }
    return own;
}

static bool reads_more(const Terms *terms, const Terms *other)
{
    VEC_EACH (input, &terms->inputs)
        if (!reads(other, input->path))
            return true;
    return false;
}

bool guards_are_rivals(Worker *worker, const Outcome *outcome, Span one, Span other)
{
    Origin first, second;
    if (!span_trace(one, worker->scratch, &first) || !span_trace(other, worker->scratch, &second))
        return false;
    Terms of_first = own_guards(worker, outcome->trace, &first, &second);
    Terms of_second = own_guards(worker, outcome->trace, &second, &first);
    return reads_more(&of_first, &of_second) && reads_more(&of_second, &of_first);
}
