/* One render of all pages shows which pairs of them disagree; each pair is then searched alone. */
#include "search/branches/search/whole.h"

#include "helm/chart/manifest.h"
#include "lint/engine.h"
#include "lint/yaml/document.h"
#include "search/branches/judge/blame.h"

enum { NAME_MAX_ROUNDS = 4 }; /* one override of a name may hide the next */

typedef struct {
    Worker *worker;
    Arena *arena;
    Scenario all, last_witness;
    Outcome *rendered; /* until the first pair is searched */
    VEC(Pages) pairs;
    KeySet seen;
    Suspects suspects;
} Whole;

/* The pages that hold a diagnostic and its first label; none unless both are rendered. */
static Pages pages_of(const Outcome *outcome, const Diag *d)
{
    Pages pages = {0};
    bool has_label = false;
    for (size_t i = 0; i < outcome->texts.len && d->labels.len; i++) {
        bool labelled = outcome->texts.items[i] == d->labels.items[0].at.source;
        has_label |= labelled;
        if (labelled || outcome->texts.items[i] == d->at.source)
            pages.items[pages.len++] = outcome->rendered.items[i];
    }
    return has_label ? pages : (Pages){0};
}

/* Only faults between two objects that are there: what is missing may be ours to supply. */
static bool is_between_objects(const Outcome *outcome, const Diag *d)
{
    /* References have trials of their own, in search/joints. */
    if (check_of(d->rule)->finds == FINDS_BROKEN_REFERENCE)
        return false;
    return d->severity > SEVERITY_NOTE && fault_needs_release(d) && pages_of(outcome, d).len;
}

/* Faults within a page are its own search's to report. */
static void add_objects(const Subject *subject, Arena *a, Outcome *outcome)
{
    const HelmEngine *engine = subject->chart->engine;
    Release *release = &outcome->release;
    YamlBatch texts = {0};
    size_t bytes = 0;
    VEC_EACH (page, &outcome->texts) {
        bytes += (*page)->text.len;
        if (bytes > WHOLE_TEXT_LIMIT)
            break;
        for (Span rest = source_span(*page), text;
             manifest_next(&rest, engine->helm_version, &text);)
            VEC_PUSH(a, &texts, (YamlLoad){text});
    }
    release->incomplete |= bytes > WHOLE_TEXT_LIMIT;
    yaml_load_batch(engine->memo, subject->context->pool, a, &texts);
    VEC_EACH (text, &texts) {
        release->incomplete |= !text->parses;
        for (size_t i = 0; text->parses && i < text->documents.len; i++) {
            YamlDocument *document = &text->documents.items[i];
            release->incomplete |= !node_is_map(document->root);
            if (node_is_map(document->root))
                document->root = document_last_object(a, document);
            objects_from_document(a, document, &release->objects);
        }
    }
}

static void find_pairs(void *context)
{
    Whole *whole = context;
    const Subject *subject = whole->worker->subject;
    Outcome *outcome = whole->rendered;
    add_objects(subject, whole->worker->scratch, outcome);
    lint_release(lint_new(subject->context, &outcome->release, &outcome->diags));
    KeySet known = {0};
    VEC_EACH (d, &outcome->diags.list) {
        Pages pages = pages_of(outcome, *d);
        if (is_between_objects(outcome, *d) &&
            keyset_add(whole->arena, &known,
                       key_mix((uintptr_t)pages.items[0] << 1, (uintptr_t)pages.items[1])))
            VEC_PUSH(whole->arena, &whole->pairs, pages);
    }
}

/* With our `fullnameOverride` in every name, each clash of names would pass for our own doing. */
static Scenario without_our_names(Arena *a, Scenario all, const Outcome *outcome)
{
    bool *keep = NEW_ARRAY(a, bool, all.len + 1);
    for (size_t i = 0; i < all.len; i++) {
        const Choice *choice = &all.items[i];
        keep[i] = true;
        if (choice_is_made_up(choice) && choice->value.kind == VALUE_STRING)
            VEC_EACH (d, &outcome->diags.list)
                keep[i] &= check_of((*d)->rule)->finds != FINDS_REPEATED_NAME ||
                           !str_contains(span_text((*d)->at), value_str(choice->value));
    }
    return scenario_subset(a, all, keep);
}

static void search_pair(Whole *whole, Pages pages)
{
    Worker *worker = whole->worker;
    Arena *a = whole->arena;
    Scenario all = whole->all;
    Outcome *outcome = NULL;
    for (size_t round = 0, before = SIZE_MAX; round < NAME_MAX_ROUNDS && all.len < before;
         round++) {
        outcome = probe(worker, pages, all, PROBE_TRACED | PROBE_RELEASE);
        before = all.len;
        all = without_our_names(a, all, outcome);
    }
    VEC(Fault) faults = {0};
    VEC_EACH (d, &outcome->diags.list) {
        Fault fault = fault_of(worker, *d);
        if (is_between_objects(outcome, *d) && !blame_is_ours(worker, outcome, *d) &&
            whole->seen.len < WHOLE_FAULT_LIMIT && keyset_add(a, &whole->seen, fault.key))
            VEC_PUSH(a, &faults, fault);
    }
    VEC_EACH (fault, &faults) {
        /* One setting often shows several faults. */
        Scenario last = whole->last_witness;
        bool serves =
            last.len && fault_find(worker, fault_probe(worker, pages, last, *fault), *fault);
        Suspect suspect = verdict_shrink(worker, a, pages, serves ? last : all, *fault, NULL);
        whole->last_witness = suspect.witness;
        if (verdict_holds(worker, a, &suspect))
            VEC_PUSH(a, &whole->suspects, suspect);
    }
}

Suspects whole_search(Worker *worker, Arena *a, Scenario all)
{
    Whole whole = {.worker = worker, .arena = a, .all = all};
    whole.rendered = probe(worker, (Pages){0}, all, PROBE_WHOLE | PROBE_UNPARSED);
    GuardFailure failure; /* a page that passes a limit has said so in its own search */
    guard_try(find_pairs, &whole, &failure);
    VEC_EACH (pages, &whole.pairs)
        if (whole.seen.len < WHOLE_FAULT_LIMIT)
            search_pair(&whole, *pages);
    return whole.suspects;
}
