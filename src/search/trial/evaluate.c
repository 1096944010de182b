/* One set of values, from templates to diagnostics. Rendering tracks nothing at first: when a
 * diagnostic asks where a byte came from, the chart is rendered again with a tracer. */
#include "diag/secrets/inventory.h"
#include "diag/secrets/mask.h"
#include "helm/chart/lookup.h"
#include "helm/chart/metadata.h"
#include "helm/chart/values.h"
#include "kube/apis.h"
#include "kube/version.h"
#include "lint/engine.h"
#include "lint/yaml/document.h"
#include "search/trial/excuse.h"
#include "search/trial/open.h"
#include "template/engine/source_map.h"

typedef struct {
    Output output;
    TemplateError error;
    bool failed;
    bool turns_on_lookup; /* an `if`, `with` or `range` of it went by what a `lookup` gave */
} Rendered;

/* The traced render. It goes on in Helm's order, since one file can change the next one's values.
 */
typedef struct Replay {
    const ChartRun *run;
    Value values;
    Str only; /* the one file that is rendered; empty for all */
    Arena *arena;
    HelmRelease release;
    Rendered *files; /* by template; NULL until the first question */
    size_t done;
} Replay;

typedef struct {
    Replay *replay;
    size_t index;
} Trace;

typedef struct {
    const ChartRun *run;
    Arena *arena;
    Evaluation *out;
    Lint *lint;
    Replay *replay;
    YamlBatch documents;
    Manifests manifests;
    bool has_syntax_error;
} Pass;

static void render(const HelmRelease *release, Arena *a, const HelmTemplate *template,
                   const Tracer *tracer, Rendered *out)
{
    RenderOptions options = {.tracer = tracer, .deterministic = true};
    out->failed = !helm_render_file(release, a, template, &options, &out->output, &out->error);
}

static bool is_rendered(const HelmRelease *release, const HelmTemplate *template, Str only)
{
    return helm_renders(release, template) && (!only.len || str_eq(template->file->path, only));
}

static void note_branch(void *file, const Trail *arm)
{
    Rendered *rendered = file;
    rendered->turns_on_lookup = rendered->turns_on_lookup || lookup_feeds(arm->value);
}

static const Rendered *replay_file(Replay *replay, size_t index)
{
    Arena *a = replay->arena;
    HelmEngine *engine = replay->run->engine;
    if (!replay->files) {
        HelmError error; /* it succeeded with these values before */
        helm_prepare(helm_session_new(a, engine), a, replay->values, &replay->run->target,
                     &replay->release, &error);
        replay->files = NEW_ARRAY(a, Rendered, engine->templates.len);
    }
    for (; replay->done <= index; replay->done++) {
        const HelmTemplate *template = &engine->templates.items[replay->done];
        Rendered *file = &replay->files[replay->done];
        Tracer tracer = {file, .on_branch = note_branch};
        if (is_rendered(&replay->release, template, replay->only))
            render(&replay->release, a, template, &tracer, file);
    }
    return &replay->files[index];
}

static bool trace_lazily(const Source *self, uint32_t offset, Arena *a, Origin *out)
{
    const Trace *trace = self->trace_data;
    return source_map_trace(&replay_file(trace->replay, trace->index)->output, offset, a, out);
}

static bool reads_missing_dependency(const Chart *chart, Value value)
{
    const Lineage *path = value.lineage ? lineage_path(value.lineage) : NULL;
    while (path && path->as.step.parent && path->as.step.parent->as.step.parent)
        path = path->as.step.parent;
    VEC_EACH (dependency, &chart->metadata.dependencies)
        if (dependency->missing &&
            (!path || dependency->import_values || str_is(path->as.step.key, "global") ||
             str_eq(path->as.step.key, dependency_key(dependency))))
            return true;
    return false;
}

bool chart_error_is_excused(const ChartRun *run, const TemplateError *error)
{
    const Chart *chart = run->engine->units.items[0]->chart;
    if (!run->incomplete || error->kind == TEMPLATE_ERROR_SYNTAX ||
        error->kind == TEMPLATE_ERROR_UNKNOWN_FUNCTION || error->kind == TEMPLATE_ERROR_LIMIT)
        return false;
    if (error->kind == TEMPLATE_ERROR_UNKNOWN_TEMPLATE || chart->outside.len)
        return true;
    for (size_t i = 0; i < error->arg_count; i++)
        if (error->args[i].kind == VALUE_NIL && reads_missing_dependency(chart, error->args[i]))
            return true;
    bool lacks_value =
        error->kind == TEMPLATE_ERROR_NIL_POINTER || error->kind == TEMPLATE_ERROR_ARGUMENT_TYPE;
    return lacks_value && error->value.kind == VALUE_NIL &&
           reads_missing_dependency(chart, error->value);
}

static void report_template_error(Pass *e, const HelmTemplate *template)
{
    const Rendered *traced = replay_file(e->replay, template->index);
    const TemplateError *error = &traced->error;
    if (!traced->failed || (e->has_syntax_error && error->kind == TEMPLATE_ERROR_UNKNOWN_TEMPLATE))
        return;
    if (chart_error_is_limit(error)) {
        chart_report_limit(e->arena, template, error, &e->out->report);
    } else if (chart_error_is_excused(e->run, error)) {
        diags_unchecked(&e->out->diags, template->file->path,
                        S("it needs a part of the chart that is not there"));
        e->out->lacks_own_text |= template->unit->index == 0 && template->role == HELM_MANIFEST;
    } else {
        VEC_PUSH(e->arena, &e->out->errors, error);
        lint_template_error(e->lint, error);
    }
}

static void split_documents(Pass *e, const HelmTemplate *template, Str text)
{
    Arena *a = e->arena;
    Source *source = source_new(a, template->file->path, text);
    source->trace = trace_lazily;
    source->trace_data = arena_copy(a, &(Trace){e->replay, template->index}, sizeof(Trace));
    Span rest = source_span(source);
    for (Span document; manifest_next(&rest, e->run->context->options->helm_version, &document);)
        VEC_PUSH(a, &e->documents, (YamlLoad){document});
}

static void add_manifest(Pass *e, const YamlLoad *document)
{
    Arena *a = e->arena;
    const Options *options = e->run->context->options;
    const Trace *trace = document->range.source->trace_data;
    Objects *objects = NEW(a, Objects);
    if (!lint_loaded_text(e->lint, a, document, objects))
        e->out->release.incomplete = true;
    if (objects->len == 0)
        return;
    Manifest manifest =
        manifest_new(a, e->run->engine->templates.items[trace->index].name, document->range,
                     objects->items[0]->root, options->helm_version);
    manifest.data = objects;
    /* A uid that was left in an exported manifest does not make it the cluster's. */
    VEC_EACH (object, objects)
        (*object)->live = false;
    if (manifest.role == MANIFEST_DROPPED)
        lint_dropped_object(e->lint, objects->items[0]);
    if (!chart_omits(options, manifest.role))
        VEC_PUSH(a, &e->manifests, manifest);
}

/* Helm stops at the first error; here one bad file does not hide the others' findings. */
static void render_templates(Pass *e)
{
    Evaluation *out = e->out;
    VEC_EACH (template, &e->run->engine->templates) {
        if (out->helm.enabled[template->unit->index] && template->error) {
            lint_template_error(e->lint, template->error);
            e->has_syntax_error = out->release.incomplete = true;
        }
    }
    VEC_EACH (template, &e->run->engine->templates) {
        Rendered file;
        if (!is_rendered(&out->helm, template, e->replay->only) || template->error)
            continue;
        render(&out->helm, e->arena, template, NULL, &file);
        out->release.incomplete |= file.failed && template->role == HELM_MANIFEST;
        if (file.failed && chart_error_is_limit(&file.error)) {
            chart_report_limit(e->arena, template, &file.error, &out->report);
            out->release.incomplete = true;
            return;
        }
        if (file.failed)
            report_template_error(e, template);
        else if (template->role == HELM_MANIFEST && str_trim(file.output.text).len)
            split_documents(e, template, file.output.text);
    }
}

static void add_objects(Pass *e)
{
    Release *release = &e->out->release;
    bool is_whole = !e->replay->only.len;
    for (size_t i = 0; i < e->run->engine->units.len; i++) {
        if (!e->out->helm.enabled[i])
            continue;
        if (!is_whole)
            VEC_APPEND(e->arena, &release->crds, &e->run->crds[i]);
        else
            VEC_EACH (crd, &e->run->crds[i])
                release_add(e->arena, release, *crd);
    }
    if (!is_whole)
        VEC_APPEND(e->arena, &release->crds, &e->run->rendered_crds);
    manifests_sort(&e->manifests);
    VEC_EACH (manifest, &e->manifests)
        VEC_EACH (object, (Objects *)manifest->data)
            release_add(e->arena, release, *object);
}

static Release release_for(const ChartRun *run)
{
    Release release = release_new(run->context);
    release.name = run->target.release.len ? run->target.release : S("release-name");
    release.is_chart = true;
    release.chart = run;
    release.incomplete = run->incomplete;
    kube_version_minor(run->target.kube_version, &release.kube_minor);
    return release;
}

/* A new CRD can change the verdict on an object that is not new. */
static bool is_checked(const ChartRun *run, const Release *release, const Object *object)
{
    bool same_schemas = release->crds.len == run->rendered_crds.len;
    return (same_schemas || kube_group_is_builtin(object->group)) &&
           map_has(&run->checked, span_text(object->document));
}

static void excuse_guesses(const Evaluation *evaluation, size_t first)
{
    const Diags *diags = &evaluation->diags;
    for (size_t i = first; evaluation->helm.lookups->guesses && i < diags->list.len; i++) {
        Diag *d = diags->list.items[i];
        const Source *source = d->at.source;
        if (d->severity != SEVERITY_ERROR || !source || source->trace != trace_lazily)
            continue;
        const Trace *trace = source->trace_data;
        const Rendered *file = replay_file(trace->replay, trace->index);
        excuse_guessed(d, &file->output, file->turns_on_lookup);
    }
}

void chart_list_looked_up(const Evaluation *evaluation, Arena *a, StrVec *secrets)
{
    if (!evaluation->prepared || !evaluation->helm.lookups->secrets)
        return;
    for (const LookupNote *note = evaluation->helm.lookups->secrets; note; note = note->next)
        inventory_list_entries(a, note->secret->root, secrets);
    for (size_t i = 0; i < evaluation->helm.engine->templates.len; i++)
        mask_trace_looked_up(a, &replay_file(evaluation->replay, i)->output, secrets);
}

static void list_guesses(Evaluation *out)
{
    Arena *a = out->diags.arena;
    for (const LookupNote *guess = out->helm.lookups->guesses; guess; guess = guess->next)
        diags_unchecked(&out->diags,
                        str_format(a, "what `lookup` finds of the kind %.*s", STR_ARG(guess->kind)),
                        guess->why);
}

static Evaluation *evaluate(const ChartRun *run, Arena *a, Value overlay, Str only);

/* An image's name goes to its registry. So only those are kept that the chart also names when it
 * is not shown the data of the Secrets that it looks up. */
static void withhold_images(const ChartRun *run, Evaluation *evaluation)
{
    Arena *a = evaluation->diags.arena;
    ChartRun blind = *run;
    LookupSource cluster = *run->target.cluster;
    cluster.withholds_secrets = true;
    blind.target.cluster = &cluster;
    Map harmless = {0};
    const Evaluation *unknowing = evaluate(&blind, a, evaluation->overlay, S(""));
    VEC_EACH (object, &unknowing->release.objects)
        for (size_t i = 0; (*object)->pod && i < (*object)->pod->containers.len; i++)
            map_add(a, &harmless, (*object)->pod->containers.items[i].image);
    VEC_EACH (object, &evaluation->release.objects) {
        for (size_t i = 0; (*object)->pod && i < (*object)->pod->containers.len; i++) {
            Container *container = &(*object)->pod->containers.items[i];
            if (map_has(&harmless, container->image))
                continue;
            container->image = S("");
            diags_unchecked(&evaluation->diags, S("an image that is named from a Secret's data"),
                            S("that would send the data to a registry"));
        }
    }
}

void chart_evaluate_more(const ChartRun *run, Evaluation *evaluation, unsigned stages)
{
    Lint *lint = lint_new(run->context, &evaluation->release, &evaluation->diags);
    size_t first = evaluation->diags.list.len;
    if (!evaluation->prepared)
        return;
    if (stages & EVALUATE_STRUCTURE) {
        VEC_EACH (object, &evaluation->release.objects)
            if (!is_checked(run, &evaluation->release, *object))
                lint_object(lint, *object);
        lint_release(lint);
    }
    if (stages & EVALUATE_ENVIRONMENT) {
        if (evaluation->helm.lookups->secrets && run->context->options->images.pull)
            withhold_images(run, evaluation);
        lint->chart = run;
        lint_environment(lint, &evaluation->report);
    }
    excuse_unsent(lint, first);
    excuse_guesses(evaluation, first);
}

static Evaluation *evaluate(const ChartRun *run, Arena *a, Value overlay, Str only)
{
    Evaluation *out = NEW(a, Evaluation);
    *out = (Evaluation){
        .release = release_for(run), .diags.arena = a, .report.arena = a, .overlay = overlay};
    Value values = overlay.kind == VALUE_MAP ? values_merge(a, run->given, overlay) : run->given;
    Lint *lint = lint_new(run->context, &out->release, &out->diags);
    HelmError error;
    out->prepared =
        helm_prepare(helm_session_new(a, run->engine), a, values, &run->target, &out->helm, &error);
    if (!out->prepared) {
        if (error.at.source)
            lint_chart_error(lint, &error);
        else
            chart_report_error(a, run->context->options, &error, &out->report);
        return out;
    }
    Pass e = {.run = run, .arena = a, .out = out, .lint = lint, .replay = NEW(a, Replay)};
    *e.replay = (Replay){.run = run, .values = values, .only = only, .arena = arena_child(a)};
    out->replay = e.replay;
    out->release.incomplete |= only.len > 0;
    lint_values(lint, run, &out->helm);
    render_templates(&e);
    yaml_load_batch(run->engine->memo, run->context->pool, a, &e.documents);
    VEC_EACH (document, &e.documents)
        add_manifest(&e, document);
    VEC_EACH (d, &out->diags.list)
        if ((*d)->asks_for_values)
            VEC_PUSH(a, &out->refusals, *d);
    add_objects(&e);
    list_guesses(out);
    return out;
}

Evaluation *chart_evaluate(const ChartRun *run, Arena *a, Value overlay, unsigned stages)
{
    Evaluation *out = evaluate(run, a, overlay, S(""));
    chart_evaluate_more(run, out, stages);
    return out;
}

Evaluation *chart_evaluate_file(const ChartRun *run, Arena *a, Value overlay, Str path)
{
    Evaluation *out = evaluate(run, a, overlay, path);
    chart_evaluate_more(run, out, EVALUATE_STRUCTURE);
    return out;
}
