/* One render of its page for each lead. Only one that breaks is shrunk, and confirmed on the whole
 * chart. */
#include "search/branches/ordinary/trials.h"

#include "lint/engine.h"
#include "search/branches/judge/cure.h"
#include "search/branches/judge/evidence.h"
#include "search/branches/judge/shrink.h"
#include "search/branches/judge/witness.h"

enum { TELLING_BYTES = 16 }; /* of a value that may arrive cut short */

typedef struct {
    Worker *worker;
    const Lead *lead;
} Trial;

static bool fills_image(const Lead *lead)
{
    return str_is(lead->field, "image");
}

/* The API server takes any image, so the rule on its form runs only on the given values. */
static void check_as_given(Worker *worker, Outcome *outcome)
{
    Lint *lint = lint_new(worker->subject->context, &outcome->release, &outcome->diags);
    for (size_t i = 0; i < lint_check_count; i++) {
        lint->check = lint_checks[i];
        if (!lint->check->on_given_object || lint->check->opt_in)
            continue;
        VEC_EACH (object, &outcome->release.objects) {
            lint_focus(lint, *object);
            lint->check->on_given_object(lint, *object);
        }
    }
}

static Diag *find_breakage(const Trial *trial, Outcome *outcome)
{
    const Lead *lead = trial->lead;
    Str mark = lead_is_absence(lead) ? S("<nil>")
                                     : str_slice(value_str(lead->ordinary.value), 0, TELLING_BYTES);
    if (fills_image(lead))
        check_as_given(trial->worker, outcome);
    VEC_EACH (each, &outcome->diags.list) {
        Diag *d = *each;
        if (d->severity == SEVERITY_NOTE || !d->at.source ||
            !str_eq(d->at.source->path, lead->page->helm->file->path))
            continue;
        Finds finds = check_of(d->rule)->finds;
        Str text = span_text(d->at), line = span_text(source_line_at(d->at.source, d->at.start));
        bool is_broken =
            lead->needs_quotes
                ? (finds == FINDS_BAD_SYNTAX && str_contains(line, mark)) ||
                      (finds == FINDS_WRONG_TYPE && str_eq(text, mark))
                : finds == FINDS_BAD_VALUE && str_contains(text, str_strip_prefix(mark, S("v")));
        if (is_broken)
            return d;
    }
    return NULL;
}

static unsigned mode_of(const Lead *lead)
{
    return fills_image(lead) ? PROBE_RELEASE : 0;
}

static bool breaks(void *context, Scenario scenario)
{
    const Trial *trial = context;
    const Lead *lead = trial->lead;
    return scenario_find(scenario, lead->ordinary.path) &&
           find_breakage(trial,
                         probe(trial->worker, (Pages){{lead->page}, 1}, scenario, mode_of(lead)));
}

/* Most often the switches, and what holds the value, are all that it takes. */
static Scenario likely_witness(Arena *a, const Lead *lead)
{
    bool *keep = NEW_ARRAY(a, bool, lead->scenario.len);
    for (size_t i = 0; i < lead->scenario.len; i++) {
        const Choice *choice = &lead->scenario.items[i];
        keep[i] = choice->basis == BASIS_EXACT || str_starts(lead->ordinary.path, choice->path);
    }
    return scenario_subset(a, lead->scenario, keep);
}

/* The ordinary value itself counts as typed: it is text, and its field takes it. */
static Ruling rule_on(const Trial *trial, const Diag *d, Scenario witness)
{
    Circumstances known = {fault_of(trial->worker, d).row, EVIDENCE_TYPED};
    for (size_t i = 0; i < witness.len; i++) {
        const Choice *choice = &witness.items[i];
        if (str_eq(choice->path, trial->lead->ordinary.path))
            continue;
        Evidence evidence =
            evidence_of(&trial->worker->shaper, choice, (Comparison){0}, FAULT_LAYOUT);
        known.weakest = MIN(known.weakest, evidence);
    }
    return table_rule(known);
}

static void explain_absence(Diag *d, const Lead *lead)
{
    Str key = keypath_name(lead->ordinary.path);
    d->severity = SEVERITY_WARNING;
    diag_note(d, "an item may lack `%.*s`: a template tests it, or an example leaves it out",
              STR_ARG(key));
    diag_help(d, "give `%.*s` a default here, or test it with `if`", STR_ARG(key));
}

static void explain(Diag *d, const Lead *lead)
{
    /* A number breaks no syntax. That is the work of a second entry, and the rule has told how. */
    if (fault_class(d) == FAULT_SYNTAX && char_is_digit(value_str(lead->ordinary.value).ptr[0]))
        return;
    /* A helper that only hands the value on, often a library's, is not the place to mend it. */
    Origin origin;
    bool is_handed_on =
        span_trace(d->at, d->arena, &origin) && origin.template.source != lead->action.source;
    d->blame = is_handed_on ? BLAME_USE : BLAME_TEMPLATE;
    d->shifts.len = 0;
    if (lead->needs_quotes)
        diag_help(d, "pipe the value to `quote`: it is text, but YAML reads it as something else");
    else if (keypath_is_flag(lead->ordinary.path))
        diag_help(d, "cut the version at the `+`, which k3s and RKE2 put into theirs");
    else if (fills_image(lead))
        diag_help(d, "print the tag as it is given: one that is pinned to a digest is long");
    else
        diag_help(d, "cut the tag at the `@`, for those who pin it to a digest");
}

static Finding *confirm(Trial *trial, Scenario witness)
{
    Worker *worker = trial->worker;
    const Lead *lead = trial->lead;
    /* A cluster reports its version whole, but `helm template` of Helm 3 cuts the flag short. */
    bool is_clusters = keypath_is_flag(lead->ordinary.path);
    unsigned mode =
        PROBE_TRACED | PROBE_UNMARKED | mode_of(lead) | (is_clusters ? 0 : PROBE_AS_HELM);
    Outcome *outcome =
        cure_chart(worker, worker->arena, (Pages){{lead->page}, 1}, &witness, mode, true);
    Diag *d = outcome->cut || outcome_is_refused(outcome) ? NULL : find_breakage(trial, outcome);
    if (!d)
        return NULL;
    d->blame = BLAME_TEMPLATE;
    Ruling ruling = rule_on(trial, d, witness);
    if (lead_is_absence(lead))
        explain_absence(d, lead);
    else
        explain(d, lead);
    if (!ruling.is_reported)
        return NULL;
    /* Helm stops at text that is no YAML, and says so, before anything is installed. */
    bool reaches_the_server = !outcome->unparsable && !outcome->failures.len;
    d->severity = MIN(d->severity, reaches_the_server ? ruling.severity : SEVERITY_WARNING);
    Finding *finding = finding_from_diag(worker->arena, d);
    finding->witness = witness_setting(worker, witness);
    if (is_clusters)
        VEC_PUSH(worker->arena, &finding->notes,
                 S("Helm 3 shows this only against such a cluster; Helm 4 also with the flag"));
    return finding;
}

OrdinaryResult ordinary_try(Worker *worker, const Leads *leads)
{
    Arena *a = worker->arena;
    OrdinaryResult result = {0};
    KeySet tried = {0}, broken = {0};
    VEC_EACH (lead, leads) {
        /* One finding for each action, and one for each value. */
        uint64_t value = key_mix(str_hash(lead->ordinary.path), fills_image(lead));
        uint64_t action = key_mix((uintptr_t)lead->action.source, lead->action.start);
        if (keyset_has(&broken, value) || !keyset_add(a, &tried, action + lead_is_absence(lead)))
            continue;
        result.was_cut = tried.len > ORDINARY_TRIAL_LIMIT || broken.len == ORDINARY_WITNESS_LIMIT;
        if (result.was_cut)
            break;
        Trial trial = {worker, lead};
        Scenario from = likely_witness(a, lead);
        if (!breaks(&trial, from)) {
            if (from.len == lead->scenario.len || !breaks(&trial, lead->scenario))
                continue;
            from = lead->scenario;
        }
        keyset_add(a, &broken, value);
        Finding *finding = confirm(&trial, shrink(a, from, breaks, &trial));
        if (finding)
            VEC_PUSH(a, &result.findings, finding);
    }
    return result;
}
