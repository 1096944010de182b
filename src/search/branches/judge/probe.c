/* Renders pages and runs the structural checks on the documents that are new. */
#include "search/branches/judge/probe.h"

#include <stdatomic.h>

#include "base/core/effort.h"
#include "base/core/guard.h"
#include "helm/chart/lookup.h"
#include "helm/chart/manifest.h"
#include "helm/chart/values.h"
#include "kube/version.h"
#include "lint/engine.h"
#include "lint/yaml/document.h"
#include "template/engine/source_map.h"

enum { BULK_BYTES = 8192, BULK_HEAD_BYTES = 4096 };
enum {
    EFFORT_PER_STEP = 8,
    EFFORT_PER_BYTE = 4,
    USUAL_EFFORT_PER_BYTE = 16,
    USUAL_OUTPUT_BYTES = 256 << 10
};

typedef struct {
    Worker *worker;
    Arena *a;
    Pages pages;
    unsigned mode;
    Outcome *outcome;
    HelmRelease helm;
    Value data;
    Lint *lint;
    bool hit_limit;
    uint64_t extra;   /* effort that is not on the meter */
    uint64_t excused; /* effort that another thread's cache might have spared */
} Probe;

static void undo_changes(void *worker)
{
    journal_undo(&((Worker *)worker)->journal);
}

static uint64_t effort_limit_of(const Subject *subject)
{
    uint64_t bytes = 0;
    if (subject->chart)
        VEC_EACH (unit, &subject->chart->engine->units)
            VEC_EACH (file, &(*unit)->chart->files)
                bytes = MIN(bytes + file->size, PROBE_FILES_BYTES);
    VEC_EACH (file, &subject->files)
        bytes += (*file)->source->text.len;
    return PROBE_EFFORT_BASE + PROBE_EFFORT_PER_BYTE * bytes;
}

Worker *worker_new(Arena *a, const Subject *subject)
{
    Worker *worker = NEW(a, Worker);
    *worker = (Worker){.subject = subject, .arena = a, .shaper = {subject, a, {0}}};
    worker->arms = NEW_ARRAY(a, uint8_t, 2 * (size_t)subject->branch_count + 1);
    if (subject->chart) {
        worker->session = helm_session_new(a, subject->chart->engine);
    } else {
        worker->data = value_deep_copy(a, subject->values);
        value_share(worker->data);
    }
    worker->scratch = arena_child(a);
    worker->effort_limit = effort_limit_of(subject);
    return worker;
}

void worker_note_arm(Worker *worker, long arm, ArmState state)
{
    if (arm >= 0 && worker->arms[arm] < state)
        worker->arms[arm] = (uint8_t)state;
}

static HelmTarget target_at(Worker *worker, Str version)
{
    HelmTarget *target = map_get(&worker->targets, version);
    if (!target) {
        version = str_copy(worker->arena, version);
        target = NEW(worker->arena, HelmTarget);
        *target = chart_target_at(worker->subject->chart, worker->arena, version);
        map_put(worker->arena, &worker->targets, version, target);
    }
    return *target;
}

HelmTarget probe_target(Worker *worker, Arena *a, Scenario scenario)
{
    const Choice *version = scenario_find(scenario, KEYPATH_KUBE_VERSION);
    HelmTarget target =
        version ? target_at(worker, value_str(version->value)) : worker->subject->chart->target;
    target.api_versions.cap = target.api_versions.len; /* so that a push copies */
    for (size_t i = 0; i < scenario.len; i++) {
        const Choice *choice = &scenario.items[i];
        if (!keypath_is_flag(choice->path))
            continue;
        if (str_eq(choice->path, KEYPATH_NAMESPACE)) {
            target.namespace = value_str(choice->value);
        } else if (str_eq(choice->path, KEYPATH_RELEASE)) {
            target.release = value_str(choice->value);
        } else if (str_eq(choice->path, KEYPATH_UPGRADE)) {
            target.is_upgrade = true;
        } else if (str_starts(choice->path, KEYPATH_APIS)) {
            target.api_versions = strvec_copy(a, &target.api_versions);
            VEC_PUSH(a, &target.api_versions, keypath_name(choice->path));
        }
    }
    return target;
}

static bool prepare(Probe *p)
{
    const Subject *subject = p->worker->subject;
    Scenario scenario = p->outcome->scenario;
    const Source *marker = p->mode & PROBE_UNMARKED ? NULL : &subject->marker;
    Value overlay = scenario_overlay(p->a, scenario, subject->values, subject->root, marker);
    p->outcome->release = release_new(subject->context);
    p->outcome->release.crds = subject->crds;
    p->outcome->release.crds.cap = p->outcome->release.crds.len;
    if (!subject->chart) {
        Value data = marker ? p->worker->data
                            : scenario_adopt(p->a, p->worker->data, subject->root, (Span){0});
        p->data = values_merge(p->a, data, overlay);
        return true;
    }

    HelmError error;
    HelmTarget target = probe_target(p->worker, p->a, scenario);
    if (p->mode & PROBE_AS_HELM)
        target.served = (StrVec){0};
    kube_version_minor(target.kube_version, &p->outcome->release.kube_minor);
    p->outcome->release.is_chart = true;
    p->outcome->release.chart = subject->chart;
    p->outcome->release.is_upgrade = target.is_upgrade;
    p->outcome->release.name = target.release;
    p->outcome->release.namespace = target.namespace;
    p->outcome->release.incomplete = subject->chart->incomplete || !(p->mode & PROBE_WHOLE);
    if (!helm_prepare(p->worker->session, p->a, values_merge(p->a, subject->chart->given, overlay),
                      &target, &p->helm, &error))
        return false;
    if (p->mode & PROBE_AS_HELM)
        p->outcome->schema_faults = helm_validate(&p->helm, p->a);
    return true;
}

/* Where the `spec` or `data` of a long document starts; else its end. A CRD or a dashboard is
 * rendered with many different labels above one and the same body. */
static uint32_t bulk_start(Span document)
{
    Str head = str_slice(span_text(document), 0, BULK_HEAD_BYTES);
    size_t start = MIN(str_find(head, S("\nspec:\n")), str_find(head, S("\ndata:\n")));
    bool is_long = document.end - document.start > BULK_BYTES;
    bool has_kind = str_contains(str_slice(head, 0, start), S("kind: C"));
    return is_long && has_kind && start != STR_NONE ? document.start + (uint32_t)start
                                                    : document.end;
}

static bool lint_text(Probe *p, Span text, bool is_partial, bool is_clean)
{
    Diags *diags = &p->outcome->diags;
    Objects objects = {0};
    size_t before = diags->list.len, questions = p->outcome->questions;
    const ChartRun *chart = p->worker->subject->chart;
    bool parses =
        lint_document_with(p->lint, chart ? chart->engine->memo : NULL, p->a, text, &objects);
    p->outcome->unparsable |= !parses;
    p->outcome->release.incomplete |= !parses;
    VEC_EACH (object, &objects) {
        (*object)->partial |= is_partial;
        if (!is_clean)
            lint_object(p->lint, *object);
        if (p->mode & PROBE_RELEASE)
            VEC_PUSH(p->a, &p->outcome->release.objects, *object);
    }
    for (size_t i = before; i < diags->list.len; i++)
        if (diags->list.items[i]->severity > SEVERITY_NOTE)
            return false;
    return p->outcome->questions == questions;
}

static uint64_t text_key(const Probe *p, Span text)
{
    return key_mix(str_hash(span_text(text)), (uint64_t)p->outcome->release.kube_minor);
}

/* Whether the head alone parses and passes. Nothing is reported if it does not. */
static bool head_is_clean(Probe *p, Span head)
{
    Outcome before = *p->outcome;
    if (lint_text(p, head, true, false))
        return true;
    *p->outcome = before;
    return false;
}

static void check_document(Probe *p, Span document)
{
    Worker *worker = p->worker;
    KeySet *clean = &worker->clean_documents;
    /* Other objects may need the body, and must not depend on what this thread has seen. */
    uint32_t split = p->mode & PROBE_RELEASE ? document.end : bulk_start(document);
    Span head = {document.source, document.start, split},
         bulk = {document.source, split, document.end};
    uint64_t bulk_key = text_key(p, bulk), key = key_mix(text_key(p, head), bulk_key);
    bool has_bulk = split < document.end;
    bool is_clean = (p->mode & PROBE_KNOWN_CLEAN) || keyset_has(clean, key);
    if (!is_clean || (p->mode & PROBE_RELEASE)) {
        uint64_t before = effort_spent();
        bool passes = (has_bulk && keyset_has(clean, bulk_key) && head_is_clean(p, head)) ||
                      lint_text(p, document, false, is_clean);
        /* A costly document is charged every time, so that the sum is the same at any -j. */
        uint64_t effort = effort_spent() - before;
        if (!passes || effort > USUAL_EFFORT_PER_BYTE * (uint64_t)span_text(document).len)
            return;
        p->excused += effort;
    }
    keyset_add(worker->arena, clean, key);
    if (has_bulk)
        keyset_add(worker->arena, clean, bulk_key);
}

static bool next_document(const Probe *p, Span *rest, Span *document)
{
    const ChartRun *chart = p->worker->subject->chart;
    return chart ? manifest_next(rest, chart->engine->helm_version, document)
                 : yaml_next_document(rest, document);
}

static void note_failure(Probe *p, const TemplateError *error, bool traced)
{
    const ChartRun *chart = p->worker->subject->chart;
    Outcome *outcome = p->outcome;
    Failure failure = {*error, outcome->trace->open, NULL};
    p->outcome->release.incomplete = true;
    if (chart && chart_error_is_excused(chart, error)) {
        VEC_PUSH(p->a, &outcome->excused, failure);
        return;
    }
    outcome->cut |= error->kind == TEMPLATE_ERROR_LIMIT;
    if (traced && error->kind != TEMPLATE_ERROR_REFUSED && !outcome->cut)
        failure.diag = lint_template_error(p->lint, error);
    VEC_PUSH(p->a, &outcome->failures, failure);
}

static bool render(Probe *p, const Page *page, bool traced, Output *output, TemplateError *error)
{
    const Subject *subject = p->worker->subject;
    bool is_watched = traced || !(p->mode & PROBE_WHOLE);
    RenderOptions options = {.tracer = is_watched ? &p->outcome->trace->tracer : NULL,
                             .journal = &p->worker->journal,
                             .deterministic = true,
                             .helm_version = 3,
                             .max_steps = PROBE_STEP_LIMIT,
                             .steps_used = &p->worker->spent,
                             .unknown_function = subject->unknown_function};
    trace_next_file(p->outcome->trace);
    if (page->helm)
        return helm_render_file(&p->helm, p->a, page->helm, &options, output, error);
    return template_render(p->a, subject->set, page->template, p->data, &options, output, error);
}

static bool count_question(const Source *self, uint32_t offset, Arena *a, Origin *out)
{
    (void)offset, (void)a, (void)out;
    ((Outcome *)self->trace_data)->questions++;
    return false;
}

static void check_output(Probe *p, const Page *page, const Output *output, bool traced)
{
    Source *text = source_map_new(p->a, page->template->file->source->path, output);
    if (!traced) {
        text->trace = count_question;
        text->trace_data = p->outcome;
    }
    VEC_PUSH(p->a, &p->outcome->rendered, page);
    VEC_PUSH(p->a, &p->outcome->texts, text);
    if (p->mode & PROBE_UNPARSED)
        return;
    for (Span rest = source_span(text), document; next_document(p, &rest, &document);)
        check_document(p, document);
}

static void render_page(Probe *p, const Page *page)
{
    bool may_trace = p->mode & PROBE_TRACED;
    bool traced = may_trace && (page == p->pages.items[0] || page == p->pages.items[1]);
    Output output = {0};
    TemplateError error;
    if (page->helm && !helm_renders(&p->helm, page->helm))
        return;
    bool succeeded = render(p, page, traced, &output, &error);
    if (!succeeded && may_trace && !traced)
        succeeded = render(p, page, traced = true, &output, &error);
    p->worker->spent += output.text.len / 16;
    p->extra += EFFORT_PER_BYTE * (output.text.len - MIN(output.text.len, USUAL_OUTPUT_BYTES));
    p->hit_limit |= !succeeded && error.kind == TEMPLATE_ERROR_LIMIT;
    if (!succeeded)
        note_failure(p, &error, traced);
    else if (!page->is_notes && !(p->mode & PROBE_UNCHECKED))
        check_output(p, page, &output, traced);
}

static void run(void *context)
{
    Probe *p = context;
    Worker *worker = p->worker;
    if (!prepare(p)) {
        p->outcome->cut = true;
        return;
    }
    p->lint = lint_new(worker->subject->context, &p->outcome->release, &p->outcome->diags);
    p->lint->shared = &worker->lint_shared;
    p->lint->shared_arena = worker->arena;
    for (size_t i = 0; !(p->mode & PROBE_WHOLE) && i < p->pages.len; i++)
        render_page(p, p->pages.items[i]);
    if (p->mode & PROBE_WHOLE)
        VEC_EACH (page, &worker->subject->pages)
            render_page(p, page);
    p->outcome->has_guesses = worker->subject->chart && p->helm.lookups->guesses;
    if (p->mode & PROBE_RELEASE)
        lint_release(lint_new(worker->subject->context, &p->outcome->release, &p->outcome->diags));
}

/* Moves what the thread's meter shows to the chart's account. */
static void settle_effort(Worker *worker, uint64_t more, uint64_t excused)
{
    Effort meter = effort_exchange((Effort){0});
    uint64_t effort = meter.needed + meter.hints + more;
    effort -= MIN(effort, excused);
    if (atomic_fetch_add(worker->subject->effort, effort) + effort > worker->effort_limit)
        guard_fail("exploring its branches passes the limit of %llu steps of work; --no-explore "
                   "checks the given values only",
                   (unsigned long long)worker->effort_limit);
}

Outcome *probe(Worker *worker, Pages pages, Scenario scenario, unsigned mode)
{
    Arena *a = worker->scratch;
    uint64_t spent = worker->spent;
    settle_effort(worker, 0, 0);
    arena_reset(a);
    worker->below_api = (Span){0};
    a->limit = mode & PROBE_WHOLE ? PROBE_CHART_MEMORY_LIMIT : PROBE_MEMORY_LIMIT;
    arena_defer(a, undo_changes, worker);
    for (size_t i = 0; i < pages.len; i++)
        scenario = scenario_join(a, pages.items[i]->switches, scenario);

    Outcome *outcome = NEW(a, Outcome);
    *outcome = (Outcome){scenario, trace_new(a, !(mode & PROBE_TRACED)), .diags = {.arena = a}};
    Probe p = {.worker = worker, .a = a, .pages = pages, .mode = mode, .outcome = outcome};
    GuardFailure failure;
    worker->spent += 50 + scenario.len * (4 + scenario.len / 64);
    bool finished = guard_try(run, &p, &failure);
    a->limit = PROBE_CHART_MEMORY_LIMIT; /* leaves room for reading the outcome */
    bool was_cut = !finished || p.hit_limit;
    settle_effort(worker, p.extra + (was_cut ? EFFORT_PER_STEP * (worker->spent - spent) : 0),
                  p.excused);
    if (finished)
        return outcome;

    worker->spent += PROBE_STEP_LIMIT;
    arena_reset(a);
    outcome = NEW(a, Outcome);
    *outcome = (Outcome){.trace = trace_new(a, true), .diags = {.arena = a}, .cut = true};
    return outcome;
}
