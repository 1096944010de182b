/* Any action can be spoilt by leaving out a key that it needs, and that is no news. So the chart
 * itself must show that the key is optional. */
#include "search/branches/ordinary/absent_key.h"

#include "search/branches/solve/condition.h"
#include "search/branches/values/examples.h"

static bool has_item_without(Value list, Str key)
{
    for (size_t i = 0; list.kind == VALUE_LIST && i < list.len; i++) {
        Value item = list.as.items[i];
        if (item.kind == VALUE_MAP && !value_map_get(item.as.map, key))
            return true;
    }
    return false;
}

/* A template tests it or gives it a default, or an example of the list has an item without it. */
static bool is_optional(Worker *worker, KeyPath path)
{
    const Subject *subject = worker->subject;
    KeyPath list = keypath_parent(keypath_parent(path));
    Str key = keypath_name(path);
    return slot_has(usage_find(subject->usage, path), USE_OPTIONAL) ||
           has_item_without(examples_sample(subject, list), key) ||
           has_item_without(examples_comment(subject, worker->scratch, list), key);
}

static bool is_key_of_item(KeyPath path)
{
    return !keypath_is_item(path) && keypath_is_item(keypath_parent(path));
}

static bool is_in_loop(const Trace *trace, const Printed *print)
{
    const Decision *decisions = trace->decisions.items;
    int32_t at = print->outer;
    while (at != DECISION_NONE && decisions[at].arm->branch->kind != STATEMENT_RANGE)
        at = decisions[at].outer;
    return at != DECISION_NONE;
}

static bool would_print_nil(Worker *worker, Value printed, const Choice *absence)
{
    size_t work = 0;
    return condition_evaluate(worker->subject, worker->scratch, printed, (Scenario){absence, 1},
                              false, &printed, &work) &&
           printed.kind == VALUE_STRING && str_contains(value_str(printed), S("<nil>"));
}

bool absent_key_find(Worker *worker, const Trace *trace, const Printed *print, Choice *out)
{
    if (!condition_function(print->value).len || !is_in_loop(trace, print))
        return false;
    Terms terms = condition_terms(worker->subject, worker->scratch, print->value);
    VEC_EACH (input, &terms.inputs) {
        *out = (Choice){input->path, value_nil(), BASIS_NULLED, 0};
        if (is_key_of_item(input->path) && would_print_nil(worker, print->value, out) &&
            is_optional(worker, input->path))
            return true;
    }
    return false;
}
