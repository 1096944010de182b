/* Weighs the witness from its own render: each setting, and what the rules say of our values. */
#include "base/core/suggest.h"
#include "search/branches/judge/blame.h"
#include "search/branches/judge/evidence.h"
#include "search/branches/judge/inquiry.h"
#include "search/branches/values/examples.h"
#include "search/trial/excuse.h"
#include "syntax/yaml/line.h"

enum { USUAL_SETTINGS = 7 };       /* few users change more at once */
enum { SHORTEST_MISSPELLING = 6 }; /* `tls` and `ttl` are two words */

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

/* `trust: [{}]` gets a mount and no volume, but nobody lists an item that says nothing. */
static bool is_list_of_nothing(Inquiry *q, size_t index)
{
    Value list = q->suspect->witness.items[index].value;
    return q->known.row == ROW_BETWEEN_PARTS && list.kind == VALUE_LIST && list.len &&
           list.as.items[0].kind == VALUE_MAP && !value_truth(list.as.items[0]) &&
           !holds_others(q->suspect->witness, index);
}

/* The template reads `matchLabes` and values.yaml offers `matchLabels`, which is what users set. */
static bool is_misspelled(Inquiry *q, KeyPath path)
{
    const Subject *subject = q->worker->subject;
    if (keypath_is_flag(path) || keypath_enters_list(path))
        return false;
    Str name = keypath_name(path);
    Value section = subject_default(subject, keypath_parent(path));
    if (section.kind != VALUE_MAP || name.len < SHORTEST_MISSPELLING ||
        examples_mention(subject, q->a, path))
        return false;
    for (size_t i = 0; i < section.as.map->len; i++)
        if (edit_distance(section.as.map->entries[i].key, name) <= 1)
            return true;
    return false;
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
        if (is_one_of_many || adds_to_an_example(q, i) || is_misspelled(q, choice->path))
            evidence = MIN(evidence, EVIDENCE_UNUSUAL);
        if (is_list_of_nothing(q, i))
            evidence = EVIDENCE_GUESSED;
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

/* `secret: false` above `printf "%s" .Values.secret` stands for a text that is not set. */
static bool formats_our_switch_as_text(Inquiry *q, Str line)
{
    Scenario witness = q->suspect->witness;
    if (!str_contains(line, S("%!s(bool=true)")))
        return false;
    for (size_t i = 0; i < witness.len; i++)
        if (witness.items[i].value.kind == VALUE_BOOL &&
            slot_has(usage_find(q->worker->subject->usage, witness.items[i].path),
                     USE_PRINTED | USE_AS_TEXT | USE_PASSED_ON))
            return true;
    return false;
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
    return !q->worker->subject->chart || formats_our_switch_as_text(q, line);
}

/* One file reads `.Values.notes.extra`, so we made that key. Another dumps `notes` whole, where
 * no such key belongs. */
static bool dumps_a_key_of_ours(Inquiry *q, const Diag *d)
{
    const Subject *subject = q->worker->subject;
    Scenario witness = q->suspect->witness;
    if (!subject->chart || check_of(d->rule)->finds != FINDS_WRONG_TYPE)
        return false;
    Span line = source_line_at(d->at.source, d->at.start);
    /* The fault is at a map or a list, so its key is on the line above. */
    if (line.start)
        line = source_line_at(line.source, line.start - 1);
    YamlLine yaml = yaml_line_read(span_text(line));
    line.start += (uint32_t)yaml.key_indent;
    Origin origin;
    if (!span_trace(line, q->a, &origin) || origin.literal)
        return false;
    for (size_t i = 0; i < witness.len; i++) {
        KeyPath path = witness.items[i].path;
        if (keypath_is_flag(path) || keypath_enters_list(path) ||
            !str_eq(keypath_name(path), yaml.key))
            continue;
        if (slot_has(usage_find(subject->usage, keypath_parent(path)), USE_DUMPED) &&
            !examples_mention(subject, q->a, path))
            return true;
    }
    return false;
}

/* `range .Values.objects` merges labels into each item. That ours has no `kind` is our doing. */
static bool prints_our_item_as_object(Inquiry *q, const Diag *d)
{
    Scenario witness = q->suspect->witness;
    if (check_of(d->rule)->finds != FINDS_MISSING_FIELD || span_offset_in_line(d->at))
        return false;
    for (size_t i = 0; i < witness.len; i++) {
        Value list = witness.items[i].value;
        Value item = list.kind == VALUE_LIST && list.len ? list.as.items[0] : value_nil();
        if (!choice_is_made_up(&witness.items[i]) || item.kind != VALUE_MAP || !item.as.map->len)
            continue;
        Str at_top_level = str_format(q->a, "\n%.*s:", STR_ARG(item.as.map->entries[0].key));
        if (str_contains(d->at.source->text, at_top_level))
            return true;
    }
    return false;
}

static bool is_our_doing(Inquiry *q, const Outcome *outcome, const Diag *d)
{
    return blame_is_ours(q->worker, outcome, d) || rules_refuse_our_values(q, outcome) ||
           shows_a_guessed_type(q, d) || dumps_a_key_of_ours(q, d) ||
           prints_our_item_as_object(q, d);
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

static bool is_no_object(const Subject *subject, const Diag *d)
{
    return subject->chart && excuse_is_no_object(subject->chart, d);
}

void inquiry_weigh(Inquiry *q, const Outcome *outcome, const Diag *d)
{
    if (is_our_doing(q, outcome, d) || excuse_is_placeholder(q->worker->scratch, d) ||
        follows_from_lost_volumes(outcome, d) || is_no_object(q->worker->subject, d))
        q->known.weakest = EVIDENCE_GUESSED;
    else
        weigh_settings(q, outcome);
}
