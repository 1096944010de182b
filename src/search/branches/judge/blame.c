/* Follows a diagnostic back to the choices that supplied its text. */
#include "search/branches/judge/blame.h"

#include "lint/template/templates.h"
#include "search/branches/solve/condition.h"
#include "syntax/yaml/line.h"

static bool mentions(Value v, Str text, bool whole)
{
    if (v.kind == VALUE_STRING)
        return whole ? str_eq(value_str(v), text) : str_contains(value_str(v), text);
    for (size_t i = 0; v.kind == VALUE_LIST && i < v.len; i++)
        if (mentions(v.as.items[i], text, whole))
            return true;
    for (size_t i = 0; v.kind == VALUE_MAP && i < v.as.map->len; i++)
        if (str_eq(v.as.map->entries[i].key, text) ||
            mentions(v.as.map->entries[i].value, text, whole))
            return true;
    return false;
}

static bool is_made_up_name(Scenario scenario, Str name)
{
    name = str_strip_suffix(str_strip_prefix(name, S("\"")), S("\""));
    for (size_t i = 0; i < scenario.len; i++)
        if (choice_is_made_up(&scenario.items[i]) && mentions(scenario.items[i].value, name, true))
            return true;
    return false;
}

/* For text that has lost its lineage, as in a round trip through fromYaml. */
static const Choice *likely_supplier(Scenario scenario, Span at)
{
    Str text = span_text(at), word = {0};
    while (text.len && !char_is_alnum(text.ptr[0]))
        text = str_drop(text, 1);
    for (word.ptr = text.ptr; word.len < text.len && !strchr(":\"' \n", text.ptr[word.len]);)
        word.len++;
    for (size_t i = scenario.len; word.len > 2 && i-- > 0;)
        if (choice_is_made_up(&scenario.items[i]) && mentions(scenario.items[i].value, word, false))
            return &scenario.items[i];
    return NULL;
}

/* The choice that supplied the text at `at`, or NULL. */
static const Choice *supplier(Worker *worker, const Outcome *outcome, Span at)
{
    static const Choice operator_data = {.basis = BASIS_GUESS};
    Origin origin = {.value = at};
    span_trace(at, worker->scratch, &origin);
    if (origin.value.source != &worker->subject->marker) {
        if (origin.literal || origin.value.source)
            return NULL;
        return worker->subject->chart ? likely_supplier(outcome->scenario, at) : &operator_data;
    }
    return origin.value.start < outcome->scenario.len ? &outcome->scenario.items[origin.value.start]
                                                      : &operator_data;
}

static const Choice *guess_read_by(Worker *worker, const Outcome *outcome, Value v, bool is_content)
{
    Terms terms = condition_terms(worker->subject, worker->scratch, v);
    VEC_EACH (input, &terms.inputs) {
        const Choice *choice = scenario_covering(outcome->scenario, input->path);
        if (choice && (choice->basis == BASIS_EMPTIED || choice->basis > BASIS_CERTAIN ||
                       (is_content && choice->value.kind == VALUE_STRING)))
            return choice;
    }
    return NULL;
}

static const Choice *guess_at_fault(Worker *worker, const Outcome *outcome,
                                    const TemplateError *error)
{
    const Choice *guess = guess_read_by(worker, outcome, error->value, false);
    for (size_t i = 0; !guess && i < error->arg_count; i++)
        guess = guess_read_by(worker, outcome, error->args[i], true);
    return guess;
}

static bool has_made_up(Scenario scenario)
{
    for (size_t i = 0; i < scenario.len; i++)
        if (choice_is_made_up(&scenario.items[i]))
            return true;
    return false;
}

/* It fails whatever the values hold. */
static bool is_unconditional(const Failure *failure)
{
    const TemplateError *error = &failure->error;
    const Lineage *read = lineage_path(error->value.lineage);
    if (error->kind == TEMPLATE_ERROR_UNKNOWN_TEMPLATE)
        return str_contains(span_text(error->span), str_drop(error->name, error->name.len / 4 * 3));
    for (; read && error->value.kind == VALUE_NIL; read = read->as.step.parent)
        if (read->kind == LINEAGE_PATH && read->as.step.missing &&
            template_is_top_level_name(read->as.step.key))
            return true;
        else if (read->kind != LINEAGE_PATH)
            break;
    return error->kind == TEMPLATE_ERROR_OTHER || failure_has_wrong_dot(failure);
}

static bool failure_is_ours(Worker *worker, const Outcome *outcome, const Failure *failure)
{
    const TemplateError *error = &failure->error;
    KeyPath path;
    if (is_unconditional(failure))
        return false;
    if (guess_at_fault(worker, outcome, error))
        return true;
    bool in_text = failure->diag->at.source != error->span.source;
    bool is_traced = condition_path(worker->subject, worker->scratch, error->value, &path);
    return has_made_up(outcome->scenario) && (in_text || !is_traced);
}

const Choice *blame_printed_blank(Worker *worker, const Outcome *outcome)
{
    bool any = false;
    for (size_t i = 0; i < outcome->scenario.len; i++)
        any |= outcome->scenario.items[i].basis == BASIS_EMPTIED;
    for (size_t i = 0; any && i < outcome->trace->prints.len; i++) {
        Terms terms = condition_terms(worker->subject, worker->scratch,
                                      outcome->trace->prints.items[i].value);
        VEC_EACH (input, &terms.inputs) {
            const Choice *choice = scenario_find(outcome->scenario, input->path);
            if (choice && choice->basis == BASIS_EMPTIED && choice->value.kind != VALUE_LIST)
                return choice;
        }
    }
    return NULL;
}

const Choice *blame_culprit(Worker *worker, const Outcome *outcome, const Diag *d)
{
    if (d->at.source == &worker->subject->marker)
        return supplier(worker, outcome, d->at);
    VEC_EACH (failure, &outcome->failures)
        if (failure->diag == d)
            return is_unconditional(failure) ? NULL
                                             : guess_at_fault(worker, outcome, &failure->error);
    return blame_printed_blank(worker, outcome);
}

static bool crash_is_ours(Worker *worker, const Outcome *outcome, const Diag *d)
{
    if (!worker->subject->chart || d->at.source == &worker->subject->marker)
        return true; /* an operator's data has types and guarantees that we cannot see */
    VEC_EACH (failure, &outcome->failures)
        if (failure->diag == d)
            return failure_is_ours(worker, outcome, failure);
    return false;
}

/* One value printed twice is the template's doing, and so is a key that the template asks for by
 * name. Any other clash comes from the keys that we picked. */
static bool clash_is_ours(Worker *worker, const Outcome *outcome, const Diag *d)
{
    const Choice *one = supplier(worker, outcome, d->at);
    const Choice *other = d->labels.len ? supplier(worker, outcome, d->labels.items[0].at) : NULL;
    Origin first = {0}, second = {0};
    if (one && one == other && span_trace(d->at, worker->scratch, &first) &&
        span_trace(d->labels.items[0].at, worker->scratch, &second) &&
        !str_eq(first.value_path, second.value_path))
        return true; /* two parts of one value of ours are alike */
    if (one == other || (one && other))
        return one != other ||
               (one && one->basis == BASIS_GUESS && one->value.kind == VALUE_STRING);
    return !str_eq(keypath_name((one ? one : other)->path), span_text(d->at));
}

static bool any_label_is_made_up(Worker *worker, const Outcome *outcome, const Diag *d)
{
    VEC_EACH (label, &d->labels) {
        const Choice *choice = supplier(worker, outcome, label->at);
        if (choice && choice->basis != BASIS_EXACT)
            return true;
    }
    return false;
}

/* Of a scalar's first line, before any closing quote. */
static Span last_byte(Span at)
{
    Str text = span_text(at);
    text = str_strip_suffix(str_slice(text, 0, str_find_char(text, '\n')), S("\""));
    at.start += text.len ? (uint32_t)text.len - 1 : 0;
    return at;
}

static bool holds_key(Value v, Str key)
{
    for (size_t i = 0; v.kind == VALUE_LIST && i < v.len; i++)
        if (holds_key(v.as.items[i], key))
            return true;
    for (size_t i = 0; v.kind == VALUE_MAP && i < v.as.map->len; i++)
        if (str_eq(v.as.map->entries[i].key, key) || holds_key(v.as.map->entries[i].value, key))
            return true;
    return false;
}

/* The key of the map or list that holds the rendered line. */
static Str parent_key(Span at)
{
    Span line = source_line_at(at.source, at.start);
    size_t column = yaml_line_read(span_text(line)).key_indent;
    while (line.start) {
        line = source_line_at(at.source, line.start - 1);
        YamlLine above = yaml_line_read(span_text(line));
        if (above.key.len && above.key_indent < column)
            return above.key;
    }
    return (Str){0};
}

/* A complaint about the inside of our value, or about a value that sits under its own name, says
 * that its shape is wrong here. One about its outermost keys says that it landed elsewhere. */
static bool is_out_of_place(Worker *worker, const Choice *choice, const Diag *d)
{
    Arena *a = worker->scratch;

    Str parent = parent_key(d->at);
    Str first_key = yaml_line_read(span_text(d->at)).key;
    if (check_of(d->rule)->finds == FINDS_WRONG_TYPE &&
        (choice->value.kind == VALUE_STRING ||
         (choice->value.kind == VALUE_MAP && value_map_get(choice->value.as.map, first_key))))
        return true;
    if (parent.len && str_ends(str_lower(a, keypath_name(choice->path)), str_lower(a, parent)))
        return false;
    return !holds_key(choice->value, parent);
}

/* The template writes a key and dumps the value right after it, but not below it. */
static bool is_beside_its_key(const Subject *subject, const Choice *choice, const Diag *d)
{
    const Slot *slot = usage_find(subject->usage, choice->path);
    const YamlLevel *above = slot ? slot->landing.previous : NULL;
    if (check_of(d->rule)->finds != FINDS_MISPLACED_KEY || !above || above->has_value ||
        !d->labels.len || choice->value.kind != VALUE_MAP)
        return false;
    Span home = d->labels.items[0].at;
    return value_map_get(choice->value.as.map, span_text(d->at)) &&
           str_eq(yaml_line_read(span_text(source_line_at(home.source, home.start))).key,
                  above->key);
}

/* The template makes a string of whatever it is given. */
static bool is_quoted_number(const Choice *choice, const Diag *d)
{
    return choice->value.kind == VALUE_FLOAT && choice->basis == BASIS_LIKELY &&
           check_of(d->rule)->finds == FINDS_WRONG_TYPE && str_starts(span_text(d->at), S("\""));
}

/* Elsewhere, a default of `false` may only stand for "not set". */
static bool is_switch_in_env(const Subject *subject, const Choice *choice, const Diag *d)
{
    Str line = str_trim(span_text(source_line_at(d->at.source, d->at.start)));
    return choice->basis == BASIS_EXACT && choice->value.kind == VALUE_BOOL &&
           keypath_find(&subject->values, choice->path) && str_starts(line, S("value:"));
}

bool blame_is_ours(Worker *worker, const Outcome *outcome, const Diag *d)
{
    FaultClass class = fault_class(d);
    if (class == FAULT_CRASH)
        return crash_is_ours(worker, outcome, d);

    if (class == FAULT_SYNTAX)
        return false;
    if (fault_needs_release(d) && is_made_up_name(outcome->scenario, span_text(d->at)))
        return true;
    Finds finds = check_of(d->rule)->finds;
    if (finds == FINDS_REPEATED_KEY)
        return clash_is_ours(worker, outcome, d);
    const Choice *choice = supplier(worker, outcome, d->at);
    if (!choice && d->blame == BLAME_CONTENT && class != FAULT_TYPE)
        choice = supplier(worker, outcome, last_byte(d->at));
    if (!choice) {
        bool labels_can_excuse =
            class == FAULT_CONTENT || (finds == FINDS_REPEATED_NAME && d->blame == BLAME_CONTENT);
        return labels_can_excuse && any_label_is_made_up(worker, outcome, d);
    }
    if (class == FAULT_TYPE &&
        (is_switch_in_env(worker->subject, choice, d) || is_quoted_number(choice, d)))
        return false;
    if (choice->basis == BASIS_LIKELY && is_beside_its_key(worker->subject, choice, d))
        return false;
    if (class == FAULT_TYPE || finds == FINDS_MISPLACED_KEY)
        return choice->basis != BASIS_CERTAIN || !is_out_of_place(worker, choice, d);
    return d->blame == BLAME_CONTENT;
}
