/* The last step of a finding: a real, full render of its witness. */
#include "search/branches/judge/witness.h"

#include "helm/chart/lookup.h"
#include "search/branches/judge/cure.h"
#include "search/branches/judge/shrink.h"
#include "search/branches/judge/volume.h"
#include "search/branches/solve/condition.h"
#include "search/trial/excuse.h"
#include "template/engine/source_map.h"
#include "template/marshal/codec.h"

typedef struct {
    Worker *worker;
    const Suspect *suspect;
    Scenario base;
} Replay;

static unsigned mode_for(const Suspect *suspect)
{
    return PROBE_TRACED | PROBE_AS_HELM | (suspect->fault.needs_release ? PROBE_RELEASE : 0);
}

static bool shows_with_apis(void *context, Scenario apis)
{
    Replay *r = context;
    Scenario scenario = scenario_join(r->worker->arena, r->base, apis);
    Outcome *outcome = probe(r->worker, r->suspect->pages, scenario, mode_for(r->suspect));
    return fault_find(r->worker, outcome, r->suspect->fault) != NULL;
}

/* `helm template` knows fewer APIs than a cluster serves. */
static Scenario add_served_apis(Worker *worker, const Suspect *suspect, Scenario witness)
{
    Arena *a = worker->arena;
    Replay replay = {worker, suspect, witness};
    Scenario apis = {0};
    if (shows_with_apis(&replay, apis))
        return witness;
    Outcome *outcome = probe(worker, suspect->pages, witness, PROBE_TRACED | PROBE_UNCHECKED);
    VEC_EACH (decision, &outcome->trace->decisions) {
        Terms terms = condition_terms(worker->subject, worker->scratch, decision->arm->value);
        VEC_EACH (input, &terms.inputs)
            if (str_starts(input->path, KEYPATH_APIS) && value_truth(input->value))
                apis = scenario_join(
                    a, apis,
                    scenario_of(a, (Choice){str_copy(a, input->path), value_bool(true), 0, 0}));
    }
    return scenario_join(a, witness, shrink(a, apis, shows_with_apis, &replay));
}

static void add_flag(Arena *a, StrVec *flags, const Choice *choice)
{
    if (str_eq(choice->path, KEYPATH_UPGRADE)) {
        VEC_PUSH(a, flags, S("--is-upgrade"));
    } else if (str_eq(choice->path, KEYPATH_RELEASE)) {
        VEC_PUSH(a, flags, S("--name-template"));
        VEC_PUSH(a, flags, value_str(choice->value));
    } else if (str_starts(choice->path, KEYPATH_APIS)) {
        VEC_PUSH(a, flags, S("--api-versions"));
        VEC_PUSH(a, flags, keypath_name(choice->path));
    } else {
        bool is_namespace = str_eq(choice->path, KEYPATH_NAMESPACE);
        VEC_PUSH(a, flags, is_namespace ? S("--namespace") : S("--kube-version"));
        VEC_PUSH(a, flags, value_str(choice->value));
    }
}

Setting witness_setting(Worker *worker, Scenario witness)
{
    const Subject *subject = worker->subject;
    Arena *a = worker->arena;
    Setting setting = {.chart = subject->chart ? subject->chart->input->path : (Str){0}};
    Value values = scenario_overlay(a, witness, subject->values, subject->root, NULL);
    Str error;
    codec_to_json(a, values, CODEC_JSON_RAW, &setting.values_json, &error);
    setting.values_json = str_trim(setting.values_json);
    for (size_t i = 0; i < witness.len; i++)
        if (keypath_is_flag(witness.items[i].path))
            add_flag(a, &setting.flags, &witness.items[i]);
    return setting;
}

/* A map that is there for the sake of one field stands for that field. */
static Choice innermost(const Subject *subject, Arena *a, Choice choice)
{
    while (choice.value.kind == VALUE_MAP && choice.value.as.map->len == 1) {
        const ValueEntry *only = choice.value.as.map->entries;
        KeyPath path = keypath_key(a, choice.path, only->key);
        if (!slot_has(usage_find(subject->usage, path), USE_OPTIONAL))
            break;
        choice = (Choice){path, only->value, choice.basis, 0};
    }
    return choice;
}

static Str describe(Arena *a, Choice choice)
{
    Str state = value_truth(choice.value) ? S("set") : S("empty");
    if (choice.basis == BASIS_EXACT && choice.value.kind == VALUE_STRING)
        state = str_format(a, "\"%.*s\"", STR_ARG(value_str(choice.value)));
    else if (choice.value.kind == VALUE_BOOL)
        state = choice.value.as.b ? S("true") : S("false");
    return str_format(a, "`.%.*s` is %.*s", STR_ARG(keypath_text(a, choice.path)), STR_ARG(state));
}

static Str name_fields(const Subject *subject, Arena *a, Scenario witness)
{
    StrVec parts = {0};
    for (size_t i = 0; i < witness.len; i++) {
        bool is_implied = false;
        for (size_t later = i + 1; later < witness.len; later++)
            is_implied |= str_starts(witness.items[later].path, witness.items[i].path);
        if (!is_implied)
            VEC_PUSH(a, &parts, describe(a, innermost(subject, a, witness.items[i])));
    }
    return str_concat(a, S("it shows when "), str_join(a, parts.items, parts.len, S(" and ")));
}

static Outcome *replay_chart(Worker *worker, Suspect *suspect)
{
    Arena *a = worker->arena;
    for (size_t i = 0; i < suspect->pages.len; i++)
        suspect->witness = scenario_join(a, suspect->pages.items[i]->switches, suspect->witness);
    suspect->witness = add_served_apis(worker, suspect, suspect->witness);
    Outcome *outcome = cure_chart(worker, a, suspect->pages, &suspect->witness,
                                  mode_for(suspect) | PROBE_UNMARKED, fault_blocks(suspect->fault));
    if (outcome->cut || outcome_is_refused(outcome))
        return NULL;
    if (!fault_blocks(suspect->fault) && (outcome->failures.len || outcome->unparsable)) {
        suspect->severity = MIN(suspect->severity, SEVERITY_WARNING);
        suspect->doubt = "with these values, Helm first stops at another fault";
    }
    return outcome;
}

/* As for the given values, no error rests on what `lookup` did not find. */
static void excuse_guesses(const Outcome *outcome, Diag *d)
{
    const Output *traced = source_map_output(d->at.source);
    if (!outcome->has_guesses || !traced || d->severity != SEVERITY_ERROR)
        return;
    bool turns_on_lookup = false;
    VEC_EACH (decision, &outcome->trace->decisions)
        turns_on_lookup |= lookup_feeds(decision->arm->value);
    excuse_guessed(d, traced, turns_on_lookup);
}

Finding *witness_confirm(Worker *worker, Suspect *suspect)
{
    Arena *a = worker->arena;
    bool is_chart = worker->subject->chart != NULL;
    Outcome *outcome =
        is_chart ? replay_chart(worker, suspect)
                 : probe(worker, suspect->pages, suspect->witness, PROBE_TRACED | PROBE_UNMARKED);
    const Diag *d = outcome ? fault_find(worker, outcome, suspect->fault) : NULL;
    if (!d || (is_chart && !suspect->witness.len))
        return NULL;
    volume_explain(worker, (Diag *)d);
    excuse_guesses(outcome, (Diag *)d);
    Finding *finding = finding_from_diag(a, d);
    if (suspect->witness.len)
        finding->witness = witness_setting(worker, suspect->witness);
    if (is_chart && suspect->fault.class >= FAULT_LAYOUT &&
        chart_needs_crds_folder(worker->subject->chart, d))
        VEC_PUSH(a, &finding->witness.flags, S("--include-crds"));
    if (suspect->witness.len && !is_chart)
        VEC_PUSH(a, &finding->notes, name_fields(worker->subject, a, suspect->witness));
    finding->severity = MIN(finding->severity, suspect->severity);
    if (suspect->doubt)
        VEC_PUSH(a, &finding->notes, str_from(suspect->doubt));
    return finding;
}
