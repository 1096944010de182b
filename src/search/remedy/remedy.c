/* A remedy may take nothing away, so it must add an object: a CRD, or something that labels nodes.
 * Trials only count documents; those that add one are parsed and checked, the smallest first. */
#include "search/remedy/remedy.h"

#include "helm/chart/manifest.h"
#include "helm/chart/values.h"
#include "lint/engine.h"
#include "search/remedy/switches.h"
#include "template/marshal/codec.h"

typedef struct {
    Value overlay;
    const Switch *first; /* of its one or two switches */
    size_t order, objects, crds, failures;
    bool judged, harmless;
    Map remaining; /* once judged: the keys of the diagnostics that it leaves */
} Trial;

typedef VEC(Trial *) Trials;

struct RemedySearch {
    ChartRun *run;
    const Evaluation *given;
    Arena *arena, *scratch;
    HelmSession *session;
    bool has_switches, has_optional_crds;
    ValueSwitches switches;
    Trial baseline;
    Trials rounds[2]; /* that add objects: with one switch, and with two */
    size_t rounds_done;
    uint64_t steps;
    size_t trials, checks;
};

RemedySearch *remedy_search_new(ChartRun *run, const Evaluation *given)
{
    if (!given->prepared || given->report.failures.len)
        return NULL;
    RemedySearch *s = NEW(run->arena, RemedySearch);
    *s = (RemedySearch){
        .run = run, .given = given, .arena = run->arena, .scratch = arena_child(run->arena)};
    return s;
}

static void count_documents(RemedySearch *s, Str text, Trial *trial)
{
    Source source = {.text = text};
    Span rest = source_span(&source);
    for (Span document; manifest_next(&rest, s->run->engine->helm_version, &document);) {
        trial->objects += str_contains(span_text(document), S("kind"));
        trial->crds += str_contains(span_text(document), S("CustomResourceDefinition"));
    }
}

static void count_objects(RemedySearch *s, Trial *trial)
{
    const ChartRun *run = s->run;
    Arena *a = s->scratch;
    Journal journal = {0};
    RenderOptions options = {.journal = &journal, .deterministic = true, .steps_used = &s->steps};
    HelmRelease release;
    HelmError error;
    s->trials++;
    if (helm_prepare(s->session, a, values_merge(a, run->given, trial->overlay), &run->target,
                     &release, &error)) {
        for (size_t i = 0; i < run->engine->units.len; i++)
            trial->crds += release.enabled[i] ? run->crds[i].len : 0;
        trial->objects = trial->crds;
        VEC_EACH (template, &run->engine->templates) {
            Output output;
            TemplateError failure;
            options.max_steps = REMEDY_STEP_LIMIT - MIN(s->steps, REMEDY_STEP_LIMIT - 1);
            if (!helm_renders(&release, template))
                continue;
            if (!helm_render_file(&release, a, template, &options, &output, &failure))
                trial->failures++;
            else if (template->role == HELM_MANIFEST)
                count_documents(s, output.text, trial);
        }
    }
    journal_undo(&journal);
    arena_reset(a);
}

static void find_switches(RemedySearch *s)
{
    if (s->has_switches)
        return;
    s->has_switches = true;
    const Usage *usage = chart_usage(s->run, s->arena);
    if (usage)
        s->switches = switches_find(s->arena, &s->given->helm, usage);
}

static bool has_budget(const RemedySearch *s)
{
    return s->steps < REMEDY_STEP_LIMIT && s->trials < REMEDY_TRIAL_LIMIT;
}

static Trial *try_switches(RemedySearch *s, const Switch *first, const Switch *second)
{
    Arena *a = s->arena;
    if (!s->session) {
        s->session = helm_session_new(a, s->run->engine);
        s->baseline.overlay = values_empty(a);
        count_objects(s, &s->baseline);
    }
    Trial *trial = NEW(a, Trial);
    *trial = (Trial){.overlay = switch_overlay(a, first), .first = first, .order = s->trials};
    if (second)
        trial->overlay = values_merge(a, trial->overlay, switch_overlay(a, second));
    count_objects(s, trial);
    if (trial->failures > s->baseline.failures)
        trial->objects = trial->crds = 0;
    return trial;
}

static int compare_trials(const void *left, const void *right)
{
    const Trial *l = *(Trial *const *)left, *r = *(Trial *const *)right;
    if (l->objects != r->objects)
        return l->objects < r->objects ? -1 : 1;
    return l->order < r->order ? -1 : 1;
}

static void try_singles(RemedySearch *s, Trials *out)
{
    VEC_EACH (each, &s->switches) {
        Trial *trial = has_budget(s) ? try_switches(s, each, NULL) : NULL;
        if (trial && trial->objects > s->baseline.objects)
            VEC_PUSH(s->arena, out, trial);
    }
}

static size_t objects_with(const RemedySearch *s, const Switch *alone)
{
    VEC_EACH (trial, &s->rounds[0])
        if ((*trial)->first == alone)
            return (*trial)->objects;
    return s->baseline.objects;
}

/* A section's `enabled` goes with any switch inside that section, and with any about CRDs. */
static bool goes_with(const Switch *first, const Switch *second)
{
    return first->promise > 0 &&
           (second->names_crds || (first->path.len > 1 && switch_is_near(first, second)));
}

/* Keeps the pairs that add more together than apart. */
static void try_pairs(RemedySearch *s, Trials *out)
{
    VEC_EACH (first, &s->switches) {
        for (size_t i = 0; first->promise > 0 && i < s->switches.len && has_budget(s); i++) {
            const Switch *second = &s->switches.items[i];
            bool tried = second <= first && goes_with(second, first);
            if (tried || !goes_with(first, second))
                continue;
            Trial *trial = try_switches(s, first, second);
            if (trial->objects + s->baseline.objects >
                objects_with(s, first) + objects_with(s, second))
                VEC_PUSH(s->arena, out, trial);
        }
    }
}

static const Trials *round_of(RemedySearch *s, size_t round)
{
    Trials *trials = &s->rounds[round];
    find_switches(s);
    if (s->rounds_done == round) {
        (round == 0 ? try_singles : try_pairs)(s, trials);
        sort_items(trials->items, trials->len, sizeof(Trial *), compare_trials);
        s->rounds_done++;
    }
    return trials;
}

static Str object_key(Arena *a, const Object *o)
{
    return str_join(a, (Str[]){o->group, o->kind, o->namespace, o->name}, 4, S(" "));
}

static bool keeps_constraints(const Pod *before, const Pod *after)
{
    static const char *const keys[] = {"nodeSelector", "affinity", "nodeName", "tolerations"};
    for (size_t i = 0; before && i < COUNT(keys); i++)
        if (!after || !node_equal(node_get(before->spec, keys[i]), node_get(after->spec, keys[i])))
            return false;
    return true;
}

static bool keeps_objects(Arena *a, const Release *before, const Release *after)
{
    Map now = {0};
    VEC_EACH (object, &after->objects)
        map_put(a, &now, object_key(a, *object), *object);
    VEC_EACH (object, &before->objects) {
        const Object *same = map_get(&now, object_key(a, *object));
        if (!same || !keeps_constraints((*object)->pod, same->pod))
            return false;
    }
    return true;
}

/* A missing CRD is told apart by its message: one object may lack several. */
static Str diag_key(Arena *a, const Diag *d, Severity severity)
{
    bool by_message = check_of(d->rule)->remedy != REMEDY_NODE_LABELS;
    return str_format(a, "%d %s %.*s %.*s", severity, d->rule, STR_ARG(d->subject),
                      STR_ARG(by_message ? d->message : S("")));
}

static bool adds_error(Arena *a, const Diags *before, const Diags *after)
{
    Map known = {0};
    VEC_EACH (d, &before->list)
        map_add(a, &known, diag_key(a, *d, (*d)->severity));
    VEC_EACH (d, &after->list)
        if ((*d)->severity == SEVERITY_ERROR && !map_has(&known, diag_key(a, *d, SEVERITY_ERROR)))
            return true;
    return false;
}

static Objects still_optional(Arena *a, const Release *before, const Release *after)
{
    Map shipped = {0};
    Objects optional = {0};
    VEC_EACH (crd, &after->crds)
        map_add(a, &shipped, (*crd)->name);
    VEC_EACH (crd, &before->optional_crds)
        if (!map_has(&shipped, (*crd)->name))
            VEC_PUSH(a, &optional, *crd);
    return optional;
}

static void judge(RemedySearch *s, Trial *trial)
{
    Arena *a = s->scratch;
    trial->judged = true;
    s->checks++;
    Evaluation *e = chart_evaluate(s->run, a, trial->overlay, EVALUATE_STRUCTURE);
    e->release.optional_crds = still_optional(a, &s->given->release, &e->release);
    chart_evaluate_more(s->run, e, EVALUATE_ENVIRONMENT);
    trial->harmless = e->prepared && !e->report.failures.len &&
                      e->release.incomplete == s->given->release.incomplete &&
                      keeps_objects(a, &s->given->release, &e->release) &&
                      !adds_error(a, &s->given->diags, &e->diags);
    VEC_EACH (d, &e->diags.list)
        map_add(s->arena, &trial->remaining, diag_key(s->arena, *d, (*d)->severity));
    arena_reset(a);
}

static bool cures(RemedySearch *s, Trial *trial, const Diag *d)
{
    if (check_of(d->rule)->remedy == REMEDY_CRD && trial->crds <= s->baseline.crds &&
        d->severity != SEVERITY_ERROR)
        return false;
    if (!trial->judged && s->checks < REMEDY_CHECK_LIMIT)
        judge(s, trial);
    return trial->harmless && !map_has(&trial->remaining, diag_key(s->arena, d, d->severity));
}

Str remedy_find(RemedySearch *s, const Diag *d)
{
    Str json = {0}, why;
    RemedyKind remedy = check_of(d->rule)->remedy;
    bool is_error = d->severity == SEVERITY_ERROR;
    if (remedy == REMEDY_NONE || d->severity == SEVERITY_NOTE)
        return json;
    if (!is_error && !s->has_optional_crds && remedy == REMEDY_CRD)
        return json;
    /* Pairs are many: they are tried only for what is certain to fail. */
    for (size_t round = 0; round < (is_error ? 2 : 1); round++)
        VEC_EACH (trial, round_of(s, round))
            if (cures(s, *trial, d) &&
                codec_to_json(s->arena, (*trial)->overlay, CODEC_JSON_RAW, &json, &why))
                return json;
    return json;
}

static bool may_render_more_crds(const HelmEngine *engine)
{
    VEC_EACH (template, &engine->templates)
        if (str_contains(template->source->text, S("CustomResourceDefinition")) ||
            str_contains(template->source->text, S("crds/")))
            return true;
    return false;
}

static void add_new_crds(Arena *a, const Objects *crds, Map *seen, Objects *out)
{
    VEC_EACH (crd, crds)
        if (object_is(*crd, "apiextensions.k8s.io", "CustomResourceDefinition") &&
            map_add(a, seen, (*crd)->name))
            VEC_PUSH(a, out, *crd);
}

static Objects find_optional_crds(RemedySearch *s)
{
    Arena *a = s->arena;
    Objects shipped = {0}, optional = {0};
    Map seen = {0};
    add_new_crds(a, &s->given->release.crds, &seen, &shipped);
    for (size_t i = 0; i < s->run->engine->units.len; i++)
        add_new_crds(a, &s->run->crds[i], &seen, &optional);
    if (!may_render_more_crds(s->run->engine))
        return optional;
    find_switches(s);
    VEC_EACH (each, &s->switches) {
        if (!each->names_crds || !has_budget(s) || s->checks >= REMEDY_CHECK_LIMIT / 4)
            break;
        const Trial *trial = try_switches(s, each, NULL);
        if (trial->crds <= s->baseline.crds)
            continue;
        s->checks++;
        add_new_crds(a, &chart_evaluate(s->run, a, trial->overlay, 0)->release.crds, &seen,
                     &optional);
    }
    return optional;
}

Objects remedy_optional_crds(RemedySearch *s)
{
    Objects optional = find_optional_crds(s);
    s->has_optional_crds = optional.len > 0;
    return optional;
}
