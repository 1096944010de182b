/* Follows a diagnostic back to the choices that supplied its text. */
#include "search/branches/judge/blame.h"

#include "lint/template/templates.h"
#include "search/branches/judge/evidence.h"
#include "search/branches/solve/condition.h"
#include "search/branches/values/demand.h"
#include "search/branches/values/destination.h"

enum { NAME_BYTES_TRACED = 128 };

static Str unquoted(Str text)
{
    return str_strip_suffix(str_strip_prefix(text, S("\"")), S("\""));
}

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

static const Choice operator_data = {.basis = BASIS_GUESS};

static const Choice *choice_at(const Worker *worker, const Outcome *outcome, Span mark)
{
    if (mark.source != &worker->subject->marker)
        return NULL;
    return mark.start < outcome->scenario.len ? &outcome->scenario.items[mark.start]
                                              : &operator_data;
}

/* Only as far as lineage proves it. */
static const Choice *marked_supplier(Worker *worker, const Outcome *outcome, Span at)
{
    Origin origin = {.value = at};
    span_trace(at, worker->scratch, &origin);
    return choice_at(worker, outcome, origin.value);
}

/* The choice that supplied the text at `at`, or NULL. */
static const Choice *supplier(Worker *worker, const Outcome *outcome, Span at)
{
    Origin origin = {.value = at};
    span_trace(at, worker->scratch, &origin);
    if (origin.literal || origin.value.source)
        return choice_at(worker, outcome, origin.value);
    return worker->subject->chart ? likely_supplier(outcome->scenario, at) : &operator_data;
}

/* Of a scalar such as `app-{{ .Values.role }}`, the rest from the first byte that a choice
 * supplied. All of it if lineage shows none. */
static Span our_part(Worker *worker, const Outcome *outcome, Span at)
{
    Str text = span_text(at);
    size_t length = MIN(str_find_char(text, '\n'), MIN(text.len, NAME_BYTES_TRACED));
    for (Span part = at; part.start < at.start + length; part.start++)
        if (marked_supplier(worker, outcome, part))
            return part;
    return at;
}

static const Choice *part_supplier(Worker *worker, const Outcome *outcome, Span at)
{
    return supplier(worker, outcome, our_part(worker, outcome, at));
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

static bool is_made_up_name(Scenario scenario, Str name)
{
    for (size_t i = 0; i < scenario.len; i++)
        if (choice_is_made_up(&scenario.items[i]) &&
            mentions(scenario.items[i].value, unquoted(name), true))
            return true;
    return false;
}

/* `get .Values.stores .Values.backup`, where we made up the name in `backup` or left none. */
static bool has_key_of_ours(Scenario scenario, Value value)
{
    const Lineage *read = lineage_path(value.lineage);
    for (; read && read->kind == LINEAGE_PATH; read = read->as.step.parent) {
        Str key = read->as.step.key;
        bool is_key = read->as.step.parent && read->as.step.index == LINEAGE_NO_INDEX;
        if (is_key && (STR_IN(key, "", "<no value>") || is_made_up_name(scenario, key)))
            return true;
    }
    return false;
}

static bool failure_is_ours(Worker *worker, const Outcome *outcome, const Failure *failure)
{
    const TemplateError *error = &failure->error;
    KeyPath path;
    if (is_unconditional(failure))
        return false;
    if (guess_at_fault(worker, outcome, error) || has_key_of_ours(outcome->scenario, error->value))
        return true;
    bool in_text = failure->diag->at.source != error->span.source;
    bool is_traced = condition_path(worker->subject, worker->scratch, error->value, &path);
    return has_made_up(outcome->scenario) && (in_text || !is_traced);
}

/* A choice that empties a value which is then printed, or NULL. */
static const Choice *printed_blank(Worker *worker, const Outcome *outcome)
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
    return printed_blank(worker, outcome);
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
    Span kept = our_part(worker, outcome, d->at);
    Span lost = d->labels.len ? our_part(worker, outcome, d->labels.items[0].at) : (Span){0};
    const Choice *one = supplier(worker, outcome, kept);
    const Choice *other = lost.source ? supplier(worker, outcome, lost) : NULL;
    Origin first = {0}, second = {0};
    if (one && one == other && span_trace(kept, worker->scratch, &first) &&
        span_trace(lost, worker->scratch, &second) && !str_eq(first.value_path, second.value_path))
        return true; /* two parts of one value of ours are alike */
    if (one == other || (one && other))
        return one != other ||
               (one && one->basis == BASIS_GUESS && one->value.kind == VALUE_STRING);
    return !str_eq(keypath_name((one ? one : other)->path), span_text(d->at));
}

/* Whoever writes a name or a value answers for what it says: that it is valid, that no sibling
 * has it, and that it refers to something. */
static bool content_is_ours(Worker *worker, const Outcome *outcome, const Diag *d)
{
    if (part_supplier(worker, outcome, d->at) ||
        is_made_up_name(outcome->scenario, span_text(d->at)))
        return true;
    VEC_EACH (label, &d->labels)
        if (part_supplier(worker, outcome, label->at))
            return true;
    return false;
}

/* `value: {{ .Values.debug }}` in an `env`. In other text fields, a default of `false` may only
 * stand for "not set". */
static bool is_switch_in_env(const Subject *subject, const Choice *choice, const Diag *d)
{
    Str line = str_trim(span_text(source_line_at(d->at.source, d->at.start)));
    return choice->value.kind == VALUE_BOOL && str_starts(line, S("value:")) &&
           subject_default(subject, choice->path).kind == VALUE_BOOL;
}

/* Where the render has put the value that supplied the text at `at`. */
static Landing landing_in_render(Worker *worker, const Outcome *outcome, const Choice *choice,
                                 Span at)
{
    uint32_t start = at.start;
    for (Span line = source_line_at(at.source, at.start);;) {
        YamlLine yaml = yaml_line_read(span_text(line));
        Span content = {line.source, line.start + (uint32_t)yaml.key_indent, line.end};
        Span part = our_part(worker, outcome, content);
        if (!yaml.blank && supplier(worker, outcome, part) != choice)
            break;
        bool has_own_dash = choice->value.kind == VALUE_LIST && part.start == content.start;
        if (!yaml.blank)
            start = has_own_dash ? line.start + (uint32_t)yaml.indent : part.start;
        if (!line.start || part.start > content.start + 1)
            break; /* the template wrote the key of this line */
        line = source_line_at(line.source, line.start - 1);
    }
    Cursor cursor = {0};
    cursor_write(&cursor, worker->scratch, str_slice(at.source->text, 0, start));
    return cursor_landing(&cursor, worker->scratch);
}

/* We wrote `matchLabels:` into a value that the template prints under `matchLabels:`. */
static bool repeats_the_key_above(const Landing *landing, Value value)
{
    return value.kind == VALUE_MAP && landing->level &&
           value_map_get(value.as.map, landing->level->key);
}

/* `rules: {}` with a map as its example, dumped where the field takes only text: a `|` is missing.
 */
static bool is_dumped_into_text(Worker *worker, const Choice *choice, const Landing *landing)
{
    Shaper *shaper = &worker->shaper;
    bool is_invited = value_is_collection(choice->value.kind) &&
                      subject_default(worker->subject, choice->path).kind == choice->value.kind &&
                      evidence_is_documented(shaper, choice);
    return is_invited && landing->level &&
           slot_has(usage_find(worker->subject->usage, choice->path), USE_DUMPED) &&
           schema_type(destination_schema(shaper, landing, landing->level)) == SCHEMA_STRING;
}

/* The rules refuse text of ours. That is the template's doing if the value passes the schema of
 * the field that it is printed under, since then quoting or indentation has spoilt it. A value
 * that only a field nearby takes must have been meant for that one. */
static bool is_spoilt_by_template(Worker *worker, const Outcome *outcome, const Choice *choice,
                                  const Diag *d)
{
    if (!choice->path.len)
        return false;
    if (is_switch_in_env(worker->subject, choice, d))
        return true;
    /* Any action without `quote` turns the text "true" into a boolean. */
    if (choice->value.kind == VALUE_STRING && str_eq(value_str(choice->value), span_text(d->at)) &&
        char_is_alnum(choice->value.as.text[0]))
        return false;
    Landing landing = landing_in_render(worker, outcome, choice, d->at);
    if (is_dumped_into_text(worker, choice, &landing))
        return true;
    Fit fit = destination_fit(&worker->shaper, &landing, choice->value);
    bool is_meant_for_it =
        choice->basis == BASIS_CERTAIN || evidence_is_documented(&worker->shaper, choice);
    if (repeats_the_key_above(&landing, choice->value))
        is_meant_for_it = evidence_shows_key(&worker->shaper, choice, landing.level->key);
    return fit >= FIT_KEY_ABOVE || (fit == FIT_NEARBY && is_meant_for_it);
}

/* The nearest above. One document may have thousands of faults, so lines are not read twice. */
static Str api_version_above(Worker *worker, Span at)
{
    Span *known = &worker->below_api;
    Span line = source_line_at(at.source, at.start);
    while (line.start && !str_starts(span_text(line), S("apiVersion:"))) {
        bool is_known =
            known->source == at.source && known->start < line.start && line.start <= known->end;
        line = source_line_at(at.source, is_known ? known->start : line.start - 1);
    }
    *known = (Span){at.source, line.start, at.start};
    Str rest = span_text(line);
    return str_take_prefix(&rest, S("apiVersion:")) ? str_trim(rest) : S("");
}

/* Under an `apiVersion` that we chose, any field may be unknown. */
static bool api_is_ours(Worker *worker, Scenario scenario, const Diag *d)
{
    Str api = api_version_above(worker, d->at);
    for (size_t i = 0; i < scenario.len; i++)
        if (str_contains(api, S("/")) && mentions(scenario.items[i].value, unquoted(api), true))
            return true;
    return false;
}

bool blame_is_ours(Worker *worker, const Outcome *outcome, const Diag *d)
{
    FaultClass class = fault_class(d);
    Finds finds = check_of(d->rule)->finds;
    if (class == FAULT_CRASH)
        return crash_is_ours(worker, outcome, d);
    if (class == FAULT_SYNTAX)
        return false;
    if (finds == FINDS_REPEATED_KEY)
        return clash_is_ours(worker, outcome, d);
    if (class != FAULT_TYPE && finds != FINDS_MISPLACED_KEY)
        return d->blame <= BLAME_USE && content_is_ours(worker, outcome, d);
    const Choice *choice = supplier(worker, outcome, d->at);
    return choice ? !is_spoilt_by_template(worker, outcome, choice, d)
                  : api_is_ours(worker, outcome->scenario, d);
}
