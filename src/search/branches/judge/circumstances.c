/* Runs the experiments, the cheapest first, and asks whether the settings are independent. */
#include "search/branches/judge/circumstances.h"

#include "search/branches/judge/guards.h"
#include "search/branches/judge/inquiry.h"

enum { SPEC_COLUMN = 4 }; /* a key right under `spec` is indented no further */

/* Without the values that only get the page past `required` or `fail`. */
static Scenario settings_of(Inquiry *q)
{
    Scenario witness = q->suspect->witness, settings = witness;
    for (size_t i = 0; i < witness.len; i++) {
        KeyPath path = witness.items[i].path;
        if (inquiry_render(q, scenario_without(q->a, witness, path))->failures.len)
            settings = scenario_without(q->a, settings, path);
    }
    return settings;
}

/* The switch of a subchart is not in the witness yet, but is a setting like any other. */
static bool joins_an_optional_subchart(const Suspect *suspect)
{
    const Page *const *pages = suspect->pages.items;
    return suspect->pages.len == 2 && suspect->witness.len &&
           pages[0]->switches.len != pages[1]->switches.len;
}

static bool takes_independent_settings(Inquiry *q)
{
    if (q->known.row == ROW_OWN_TEXT)
        return false;
    if (joins_an_optional_subchart(q->suspect))
        return true;
    if (q->suspect->witness.len < 2)
        return false;
    Scenario settings = settings_of(q);
    return !guards_are_nested(q->worker, inquiry_render(q, q->suspect->witness), settings);
}

/* Whoever switches on a second object whose name is in values.yaml can change that name too. */
static bool repeats_a_given_name(Inquiry *q, const Diag *d)
{
    Origin origin;
    return q->suspect->fault.needs_release && check_of(d->rule)->finds == FINDS_REPEATED_NAME &&
           span_trace(d->at, q->worker->scratch, &origin) && origin.value.source;
}

/* No other workload has anything in their place, so nobody asks for them of another kind. */
static bool is_only_for_stateful_sets(const Diag *d)
{
    return STR_IN(span_text(d->at), "volumeClaimTemplates", "serviceName", "podManagementPolicy",
                  "persistentVolumeClaimRetentionPolicy", "ordinals") &&
           span_offset_in_line(d->at) <= SPEC_COLUMN;
}

/* `kind: {{ .Values.kind }}` */
static bool kind_is_a_value(Inquiry *q, const Diag *d)
{
    Str kind = fault_top_level(d, S("kind:"));
    if (!kind.len)
        return false;
    size_t start = (size_t)(kind.ptr - d->at.source->text.ptr);
    Origin origin;
    return span_trace(span_of(d->at.source, start, start + kind.len), q->worker->scratch,
                      &origin) &&
           origin.value_path.len;
}

/* One setting makes it a DaemonSet, and another writes a field that only a Deployment has. Each is
 * right without the other, so the fault lies between them. */
static void weigh_chosen_kind(Inquiry *q, const Diag *d)
{
    Scenario witness = q->suspect->witness;
    bool asks_for_a_stateful_set = is_only_for_stateful_sets(d);
    q->known.needs_companion = asks_for_a_stateful_set && witness.len == 1 && kind_is_a_value(q, d);
    if (witness.len < 2)
        return;
    Str line = str_copy(q->a, span_text(source_line_at(d->at.source, d->at.start)));
    Str kind = str_concat(q->a, S("\nkind: "), fault_top_level(d, S("kind:")));
    bool chooses_kind = false, writes_line = false;
    for (size_t i = 0; i < witness.len; i++) {
        Outcome *outcome =
            inquiry_render(q, scenario_without(q->a, witness, witness.items[i].path));
        bool has_kind = outcome_count_text(outcome, kind),
             has_line = outcome_count_text(outcome, line);
        chooses_kind |= has_line && !has_kind;
        writes_line |= has_kind && !has_line;
    }
    if (chooses_kind && writes_line) {
        q->known.row = ROW_BETWEEN_PARTS;
        q->known.is_independent = true;
        if (asks_for_a_stateful_set)
            q->known.weakest = MIN(q->known.weakest, EVIDENCE_UNUSUAL);
    }
}

/* Two subcharts can each make one shared object. Whoever has both asks only one of them for it. */
static bool lies_between_subcharts(const Inquiry *q)
{
    const Pages *pages = &q->suspect->pages;
    if (check_of(q->suspect->fault.rule)->finds != FINDS_REPEATED_NAME || pages->len != 2)
        return false;
    const HelmTemplate *one = pages->items[0]->helm, *other = pages->items[1]->helm;
    return one && one->unit->parent && other->unit->parent && one->unit != other->unit;
}

static bool is_dropped(const Inquiry *q)
{
    return !table_rule(q->known).is_reported;
}

Circumstances circumstances_of(Worker *worker, Arena *a, const Suspect *suspect)
{
    Inquiry q = {worker, a, suspect, {suspect->fault.row, EVIDENCE_OFFERED}};
    Outcome *outcome = inquiry_render(&q, suspect->witness);
    const Diag *d = fault_find(worker, outcome, suspect->fault);
    if (!d)
        return (Circumstances){suspect->fault.row, EVIDENCE_GUESSED};
    VEC_EACH (failure, &outcome->failures)
        q.known.is_in_refusal |= failure->diag == d && failure_is_in_refusal(failure);
    inquiry_weigh(&q, outcome, d);
    if (is_dropped(&q))
        return q.known;

    inquiry_note_blanks(&q, outcome, d);
    bool can_be_renamed = repeats_a_given_name(&q, d);
    if (q.known.row == ROW_REPEATED_KEY)
        q.known.is_independent =
            d->labels.len && guards_are_rivals(worker, outcome, d->at, d->labels.items[0].at);
    else if (suspect->fault.class == FAULT_TYPE)
        weigh_chosen_kind(&q, d);
    else
        q.known.is_independent = takes_independent_settings(&q);
    if (q.known.is_independent && lies_between_subcharts(&q))
        q.known.weakest = MIN(q.known.weakest, EVIDENCE_UNUSUAL);

    q.known.needs_blank = inquiry_needs_blank(&q);
    if (!is_dropped(&q) && inquiry_works_otherwise(&q))
        q.known.weakest = EVIDENCE_GUESSED;
    q.known.needs_companion |= !is_dropped(&q) && (can_be_renamed || inquiry_needs_companion(&q));
    return q.known;
}
