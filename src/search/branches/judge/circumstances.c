/* Renders the witness again with one thing changed at a time, and sees whether the fault stays. */
#include "search/branches/judge/circumstances.h"

#include "search/branches/judge/blame.h"
#include "search/branches/judge/cure.h"
#include "search/branches/judge/evidence.h"
#include "search/branches/values/alternatives.h"
#include "search/branches/values/demand.h"
#include "search/branches/values/destination.h"

enum { USUAL_SETTINGS = 7 }; /* few users change more at once */
enum { GUARDS_TRIED = 24 };  /* blank conditions that are filled, one render each */

typedef struct {
    Worker *worker;
    Arena *a;
    const Suspect *suspect;
    Circumstances known;
    /* From the render of the witness, which the next probe overwrites. */
    bool *is_open; /* by choice: we made it up, and it might have had another shape */
    Scenario blanks, absent, empty, guards;
    Str name; /* the text that the fault points at */
    size_t name_count;
} Inquiry;

static Outcome *render(Inquiry *q, Scenario scenario)
{
    return fault_probe(q->worker, q->suspect->pages, scenario, q->suspect->fault);
}

/* Where a parser gives up depends on the lines around the fault. */
static bool shows(Inquiry *q, const Outcome *outcome)
{
    Fault fault = q->suspect->fault;
    return fault.class == FAULT_SYNTAX ? outcome->unparsable
                                       : fault_find(q->worker, outcome, fault) != NULL;
}

static bool is_readable(const Outcome *outcome)
{
    return !outcome->failures.len && !outcome->unparsable;
}

static size_t count_in_output(const Outcome *outcome, Str name)
{
    size_t count = 0;
    VEC_EACH (text, &outcome->texts)
        for (Str rest = (*text)->text; name.len && str_contains(rest, name); count++)
            rest = str_drop(rest, str_find(rest, name) + name.len);
    return count;
}

/* The template has read fields from it, so its shape is not in doubt. */
static bool holds_others(Scenario witness, size_t index)
{
    for (size_t later = index + 1; later < witness.len; later++)
        if (str_starts(witness.items[later].path, witness.items[index].path))
            return true;
    return false;
}

/* An example shows the fields that go together. A text that we put beside them, as `file` beside
 * `json`, may be the alternative to one of them. */
static bool adds_to_an_example(Inquiry *q, size_t index)
{
    const Choice *choice = &q->suspect->witness.items[index];
    const Choice *outer =
        scenario_covering((Scenario){q->suspect->witness.items, index}, choice->path);
    return outer && q->suspect->fault.class == FAULT_SYNTAX && choice_is_made_up(choice) &&
           choice->value.kind == VALUE_STRING && evidence_is_documented(&q->worker->shaper, outer);
}

static void weigh_settings(Inquiry *q, const Outcome *outcome)
{
    Scenario witness = q->suspect->witness;
    q->is_open = NEW_ARRAY(q->a, bool, witness.len);
    for (size_t i = 0; i < witness.len; i++) {
        const Choice *choice = &witness.items[i];
        Comparison use = guards_comparison(q->worker, outcome, choice);
        Evidence evidence = evidence_of(&q->worker->shaper, choice, use, q->suspect->fault.class);
        /* A number or a list that was made to turn one condition has no other shape that does. */
        bool is_free = choice->shape || (choice->value.kind == VALUE_STRING && !use.is_version);
        q->is_open[i] = evidence == EVIDENCE_TYPED && is_free && !holds_others(witness, i);
        bool is_one_of_many = witness.len > USUAL_SETTINGS && q->worker->subject->chart;
        if (is_one_of_many || adds_to_an_example(q, i))
            evidence = MIN(evidence, EVIDENCE_UNUSUAL);
        q->known.weakest = MIN(q->known.weakest, evidence);
    }
}

/* The rules have just validated every value of ours in the place where it really landed. And a
 * key of ours that replaces one of the template's can cause anything. */
static bool rules_refuse_our_values(Inquiry *q, const Outcome *outcome)
{
    if (fault_blocks(q->suspect->fault))
        return false;
    VEC_EACH (d, &outcome->diags.list) {
        bool overrides = check_of((*d)->rule)->finds == FINDS_REPEATED_KEY &&
                         check_of(q->suspect->fault.rule)->finds != FINDS_REPEATED_KEY;
        bool may_be_the_cause = fault_class(*d) == FAULT_TYPE && q->known.row != ROW_OWN_TEXT;
        if ((overrides || may_be_the_cause) && blame_is_ours(q->worker, outcome, *d))
            return true;
    }
    return false;
}

static bool has_known_type(Inquiry *q, const Choice *choice)
{
    const Subject *subject = q->worker->subject;
    bool has_default = subject_default(subject, choice->path).kind == choice->value.kind &&
                       !slot_has(usage_find(subject->usage, choice->path), USE_RANGED);
    return !choice_is_made_up(choice) || has_default ||
           evidence_is_documented(&q->worker->shaper, choice);
}

/* Go's notation for a value (`map[...]`, `%!t(string=a)`) is the chart's fault only if the type is
 * the chart's. An operator's types are all hidden from us. */
static bool shows_a_guessed_type(Inquiry *q, const Diag *d)
{
    if (q->suspect->fault.class == FAULT_CRASH || !d->at.source)
        return false;
    Str line = span_text(source_line_at(d->at.source, d->at.start));
    if (!str_contains(line, S("%!")) && !str_contains(line, S("map[")))
        return false;
    for (size_t i = 0; i < q->suspect->witness.len; i++)
        if (!has_known_type(q, &q->suspect->witness.items[i]))
            return true;
    return !q->worker->subject->chart;
}

static bool is_our_doing(Inquiry *q, const Outcome *outcome, const Diag *d)
{
    return blame_is_ours(q->worker, outcome, d) || rules_refuse_our_values(q, outcome) ||
           shows_a_guessed_type(q, d);
}

static void note_blanks(Inquiry *q, const Outcome *outcome, const Diag *d)
{
    q->blanks = cure_blanks(q->worker, q->a, outcome, BLANKS_DOCUMENTED);
    q->absent = cure_blanks(q->worker, q->a, outcome, BLANKS_ANY);
    q->empty = cure_blanks(q->worker, q->a, outcome, BLANKS_AND_EMPTY);
    Finds finds = check_of(d->rule)->finds;
    bool lacks_a_part = finds == FINDS_MISSING_VOLUME || finds == FINDS_BROKEN_REFERENCE;
    if (!lacks_a_part && q->known.row != ROW_VALUE)
        return;
    q->guards = cure_blank_guards(q->worker, q->a, outcome, S(""));
    q->name = str_copy(q->a, span_text(d->at));
    q->name_count = count_in_output(outcome, q->name);
}

static bool is_cured_by(Inquiry *q, Scenario fills)
{
    if (!fills.len)
        return false;
    Outcome *outcome = render(q, scenario_join(q->a, q->suspect->witness, fills));
    bool may_be_hidden = !fault_blocks(q->suspect->fault) && !is_readable(outcome);
    return may_be_hidden ? q->known.row == ROW_VALUE : !shows(q, outcome);
}

/* `if .Values.driver` around the volume. The missing part must appear: a blank that only takes
 * the mount away when it is filled, as `existingSecret` may, is no companion. */
static bool blank_guard_hides_the_part(Inquiry *q)
{
    for (size_t i = 0; i < MIN(q->guards.len, GUARDS_TRIED); i++) {
        Scenario fill = {&q->guards.items[i], 1};
        Outcome *outcome = render(q, scenario_join(q->a, q->suspect->witness, fill));
        if (is_readable(outcome) && !shows(q, outcome) &&
            count_in_output(outcome, q->name) > q->name_count)
            return true;
    }
    return false;
}

static bool needs_companion(Inquiry *q)
{
    if (q->absent.len > q->blanks.len && is_cured_by(q, q->absent))
        return true;
    if (q->empty.len > q->absent.len && is_cured_by(q, q->empty))
        return true;
    if (q->known.row == ROW_VALUE)
        return is_cured_by(q, scenario_join(q->a, q->guards, q->empty));
    return blank_guard_hides_the_part(q);
}

/* Without the values that only get the page past `required` or `fail`. */
static Scenario settings_of(Inquiry *q)
{
    Scenario witness = q->suspect->witness, settings = witness;
    for (size_t i = 0; i < witness.len; i++) {
        KeyPath path = witness.items[i].path;
        if (render(q, scenario_without(q->a, witness, path))->failures.len)
            settings = scenario_without(q->a, settings, path);
    }
    return settings;
}

static bool takes_independent_settings(Inquiry *q)
{
    if (q->known.row == ROW_OWN_TEXT || q->suspect->witness.len < 2)
        return false;
    Scenario settings = settings_of(q);
    return !guards_are_nested(q->worker, render(q, q->suspect->witness), settings);
}

static size_t count_misfits(const Outcome *outcome)
{
    size_t count = 0;
    VEC_EACH (d, &outcome->diags.list) {
        Finds finds = check_of((*d)->rule)->finds;
        count += fault_class(*d) == FAULT_TYPE || finds == FINDS_MISPLACED_KEY ||
                 finds == FINDS_GLUED_LINES;
    }
    return count;
}

/* How many keys and types are wrong apart from the suspect. Text that does not parse cannot tell,
 * so it is rendered without the choice. */
static size_t other_misfits(Inquiry *q, const Choice *choice)
{
    const Suspect *suspect = q->suspect;
    if (fault_blocks(suspect->fault))
        return count_misfits(render(q, scenario_without(q->a, suspect->witness, choice->path)));
    bool is_one_itself = suspect->fault.class == FAULT_TYPE ||
                         check_of(suspect->fault.rule)->finds == FINDS_MISPLACED_KEY;
    size_t count = count_misfits(render(q, suspect->witness));
    return count - (count && is_one_itself);
}

/* No default, example or schema speaks for its shape. Then another need not pass a schema either:
 * a list of words stands for any list. */
static bool is_blind_guess(Inquiry *q, const Choice *choice)
{
    Shaper *shaper = &q->worker->shaper;
    const Slot *slot = usage_find(shaper->subject->usage, choice->path);
    return subject_default(shaper->subject, choice->path).kind == VALUE_NIL &&
           !evidence_is_documented(shaper, choice) &&
           !(slot && destination_fit(shaper, &slot->landing, choice->value) > FIT_NOWHERE);
}

/* If the template works with a list where we gave it a map, our map was a wrong guess. A shape
 * that only breaks in some other way is no more plausible than ours. */
static bool works_in_another_shape(Inquiry *q, size_t index)
{
    Scenario witness = q->suspect->witness;
    Scenario others = alternatives_to(&q->worker->shaper, q->a, &witness.items[index]);
    size_t allowed = others.len ? other_misfits(q, &witness.items[index]) : 0;
    bool is_blind = fault_blocks(q->suspect->fault) && is_blind_guess(q, &witness.items[index]);
    for (size_t i = 0; i < others.len; i++) {
        Outcome *outcome = render(q, scenario_replace(q->a, witness, index, others.items[i]));
        bool fits = count_misfits(outcome) <= allowed ||
                    (is_blind && value_is_collection(others.items[i].value.kind));
        if (is_readable(outcome) && !shows(q, outcome) && fits)
            return true;
    }
    return false;
}

/* The value with `name` in place of the name of its first item, or of its own. Nil without one. */
static Value renamed(Arena *a, Value value, Str name)
{
    if (value.kind == VALUE_LIST && value.len) {
        Value *items = arena_copy(a, value.as.items, value.len * sizeof *items);
        items[0] = renamed(a, items[0], name);
        return items[0].kind == VALUE_NIL ? items[0] : value_list(&go_list, items, value.len);
    }
    if (value.kind != VALUE_MAP || !value_map_get(value.as.map, S("name")))
        return value_nil();
    ValueMap *map = value_map_copy(a, value.as.map);
    value_map_put(a, map, S("name"), value_string(name));
    return value_map(&go_map, map);
}

/* Where `volumes` replaces the chart's own, its writer is meant to bring the one that is mounted.
 */
static bool could_supply_the_part(Inquiry *q, size_t index)
{
    Choice choice = q->suspect->witness.items[index];
    choice.value = renamed(q->a, choice.value, q->name);
    if (q->known.row != ROW_BETWEEN_PARTS || !q->name.len || choice.value.kind == VALUE_NIL)
        return false;
    Outcome *outcome = render(q, scenario_replace(q->a, q->suspect->witness, index, choice));
    return is_readable(outcome) && !shows(q, outcome);
}

/* A second `volumes:` loses the first, and that finding says it all. */
static bool follows_from_lost_volumes(const Outcome *outcome, const Diag *fault)
{
    VEC_EACH (d, &outcome->diags.list)
        if (check_of((*d)->rule)->finds == FINDS_REPEATED_KEY &&
            str_is(span_text((*d)->at), "volumes"))
            return check_of(fault->rule)->finds == FINDS_MISSING_VOLUME;
    return false;
}

/* `b64enc` of a key that nobody has set, behind the switch that needs it: its user will set it.
 * A chain that breaks halfway, as `.Values.srvice.port` does, is more likely a slip. */
static bool lacks_an_argument(const Outcome *outcome)
{
    return outcome->failures.len && outcome->failures.items->error.value.kind == VALUE_NIL &&
           outcome->failures.items->error.kind == TEMPLATE_ERROR_ARGUMENT_TYPE;
}

/* Whoever switches on a second object whose name is in values.yaml can change that name too. */
static bool repeats_a_given_name(Inquiry *q, const Diag *d)
{
    Origin origin;
    return q->suspect->fault.needs_release && check_of(d->rule)->finds == FINDS_REPEATED_NAME &&
           span_trace(d->at, q->worker->scratch, &origin) && origin.value.source;
}

/* One setting makes it a DaemonSet, and another writes a field that only a StatefulSet has. Each is
 * right without the other, so the fault lies between them. */
static void weigh_chosen_kind(Inquiry *q, const Diag *d)
{
    Scenario witness = q->suspect->witness;
    if (witness.len < 2)
        return;
    Str line = str_copy(q->a, span_text(source_line_at(d->at.source, d->at.start)));
    Str kind = str_concat(q->a, S("\nkind: "), fault_top_level(d, S("kind:")));
    bool chooses_kind = false, writes_line = false;
    for (size_t i = 0; i < witness.len; i++) {
        Outcome *outcome = render(q, scenario_without(q->a, witness, witness.items[i].path));
        bool has_kind = count_in_output(outcome, kind), has_line = count_in_output(outcome, line);
        chooses_kind |= has_line && !has_kind;
        writes_line |= has_kind && !has_line;
    }
    if (chooses_kind && writes_line) {
        q->known.row = ROW_BETWEEN_PARTS;
        q->known.is_independent = true;
    }
}

static bool is_dropped(const Inquiry *q)
{
    return !table_rule(q->known).is_reported;
}

Circumstances circumstances_of(Worker *worker, Arena *a, const Suspect *suspect)
{
    Inquiry q = {worker, a, suspect, {suspect->fault.row, EVIDENCE_OFFERED}};
    Outcome *outcome = render(&q, suspect->witness);
    const Diag *d = fault_find(worker, outcome, suspect->fault);
    if (!d || is_our_doing(&q, outcome, d) || follows_from_lost_volumes(outcome, d))
        q.known.weakest = EVIDENCE_GUESSED;
    else
        weigh_settings(&q, outcome);
    if (is_dropped(&q))
        return q.known;

    note_blanks(&q, outcome, d);
    if (lacks_an_argument(outcome))
        q.blanks = q.absent;
    bool can_be_renamed = repeats_a_given_name(&q, d);
    if (q.known.row == ROW_REPEATED_KEY)
        q.known.is_independent =
            d->labels.len && guards_are_rivals(worker, outcome, d->at, d->labels.items[0].at);
    else if (suspect->fault.class == FAULT_TYPE)
        weigh_chosen_kind(&q, d);
    else
        q.known.is_independent = takes_independent_settings(&q);
    q.known.needs_blank = is_cured_by(&q, q.blanks);
    for (size_t i = 0; i < suspect->witness.len && !is_dropped(&q); i++)
        if ((q.is_open[i] && works_in_another_shape(&q, i)) || could_supply_the_part(&q, i))
            q.known.weakest = EVIDENCE_GUESSED;
    q.known.needs_companion = !is_dropped(&q) && (can_be_renamed || needs_companion(&q));
    return q.known;
}
