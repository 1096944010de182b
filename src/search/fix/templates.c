/* Charts and operator templates as subjects for fixes. A setting is an Explored; one that names a
 * page renders that page alone. */
#include "search/fix/templates.h"

#include "helm/chart/manifest.h"
#include "helm/chart/values.h"
#include "lint/engine.h"
#include "search/fix/verdict.h"
#include "template/engine/source_map.h"
#include "template/marshal/codec.h"

typedef struct {
    const Subject *subject;
    const ParseOptions *parse;
} OperatorFiles;

enum { TRACED_STEP_LIMIT = 2000000 }; /* a traced step takes hundreds of bytes */

static const Tracer lineage_only = {0};

/* The file as the draft has it; NULL if that does not parse. */
static const TemplateFile *drafted(Arena *a, const TemplateFile *file, const Draft *draft,
                                   const ParseOptions *parse)
{
    const Source *source = draft_source(draft, file->source);
    TemplateError error;
    if (source == file->source)
        return file;
    TemplateFile *edited = template_parse(a, source, parse, &error);
    if (!edited || edited->unknown_call_count != file->unknown_call_count)
        return NULL;
    for (size_t i = 0; i < file->unknown_call_count; i++)
        edited->unknown_calls[i]->as.call.function = file->unknown_calls[i]->as.call.function;
    return edited;
}

static FixPage page_of(Arena *a, Str path, bool rendered, const Output *output, uint64_t steps)
{
    return (FixPage){rendered ? source_map_new(a, path, output) : NULL, !rendered, steps};
}

static bool witness_values(Arena *a, const Finding *finding, Value *out)
{
    Str why;
    *out = values_empty(a);
    return !finding->witness.values_json.len ||
           (codec_from_json(a, finding->witness.values_json, out, &why) && out->kind == VALUE_MAP);
}

static const void *chart_witness(const FixSubject *self, Arena *a, const Finding *finding)
{
    const ChartRun *run = self->data;
    const StrVec *flags = &finding->witness.flags;
    Explored *setting = NEW(a, Explored);
    HelmTarget *target = &setting->target;
    *target = run->target;
    for (size_t i = 0; i + 1 < flags->len; i++)
        if (str_is(flags->items[i], "--kube-version"))
            *target = chart_target_at(run, a, flags->items[i + 1]);
    target->api_versions = strvec_copy(a, &target->api_versions);
    target->is_upgrade |= strvec_has(flags, S("--is-upgrade"));
    for (size_t i = 0; i + 1 < flags->len; i++) {
        if (str_is(flags->items[i], "--namespace"))
            target->namespace = flags->items[i + 1];
        else if (str_is(flags->items[i], "--api-versions"))
            VEC_PUSH(a, &target->api_versions, flags->items[i + 1]);
    }
    return witness_values(a, finding, &setting->overlay) ? setting : NULL;
}

static const void *chart_narrow(const FixSubject *self, Arena *a, const void *setting,
                                const Finding *finding)
{
    const ChartRun *run = self->data;
    VEC_EACH (template, &run->engine->templates) {
        if (template->role != HELM_MANIFEST || !finding_names_file(finding, template->file->path))
            continue;
        Explored *narrowed = arena_copy(a, setting, sizeof *narrowed);
        narrowed->page = arena_copy(a, &(Page){.helm = template}, sizeof(Page));
        return narrowed;
    }
    return NULL;
}

/* False when the draft does not parse. */
static bool link_draft(Arena *a, HelmRelease *release, const Draft *draft)
{
    const HelmEngine *engine = release->engine;
    TemplateSet *set = template_set_new(a, &engine->parse);
    VEC_EACH (template, &engine->templates) {
        if (!release->enabled[template->unit->index] || !template->parsed)
            continue;
        const TemplateFile *file = drafted(a, template->parsed, draft, &engine->parse);
        if (!file)
            return false;
        template_set_add(set, file, template->name);
    }
    release->set = set;
    return true;
}

static FixPages chart_pages(const FixSubject *self, Arena *a, const void *data, const Draft *draft,
                            bool traced)
{
    const ChartRun *run = self->data;
    const Explored *setting = data;
    RenderOptions options = {.tracer = traced ? &lineage_only : NULL,
                             .max_steps = traced ? TRACED_STEP_LIMIT : 0,
                             .deterministic = true};
    FixPages pages = {0};
    HelmRelease release;
    HelmError refusal;
    if (!helm_prepare(helm_session_new(a, run->engine), a,
                      values_merge(a, run->given, setting->overlay), &setting->target, &release,
                      &refusal) ||
        (draft && !link_draft(a, &release, draft)))
        return pages;
    VEC_EACH (template, &run->engine->templates) {
        if (!helm_renders(&release, template) || (setting->page && setting->page->helm != template))
            continue;
        Output output;
        TemplateError error;
        uint64_t steps = 0;
        options.steps_used = &steps;
        bool rendered = helm_render_file(&release, a, template, &options, &output, &error);
        if (template->role == HELM_MANIFEST)
            VEC_PUSH(a, &pages, page_of(a, template->file->path, rendered, &output, steps));
    }
    return pages;
}

static bool chart_next_document(const FixSubject *self, Span *rest, Span *document)
{
    return manifest_next(rest, self->context->options->helm_version, document);
}

static bool chart_is_editable(const FixSubject *self, Str path)
{
    const ChartRun *run = self->data;
    VEC_EACH (template, &run->engine->templates)
        if (str_eq(template->file->path, path))
            return !template->file->unpacked;
    return false;
}

static void fix_explored(Arena *a, FixSubject *subject, const Objects *crds,
                         const Exploration *explored, Report *report)
{
    Release release = release_new(subject->context);
    VEC_EACH (crd, crds)
        release_add(a, &release, *crd);
    const void **settings = NEW_ARRAY(a, const void *, explored->len);
    for (size_t i = 0; i < explored->len; i++)
        settings[i] = &explored->items[i];
    subject->release = &release;
    subject->explored = settings;
    subject->explored_count = explored->len;
    fix_subject(a, subject, report);
}

/* Merging them takes time, and most charts have nothing to fix. */
static Value chart_values(const ChartRun *run, const Report *report)
{
    HelmRelease release;
    HelmError refusal;
    bool is_needed = false;
    VEC_EACH (f, &report->findings)
        is_needed |= rule_may_have_fix((*f)->rule, (*f)->severity);
    if (!is_needed || !helm_prepare(helm_session_new(run->arena, run->engine), run->arena,
                                    run->given, &run->target, &release, &refusal))
        return value_nil();
    return release.values;
}

void fix_chart(const ChartRun *run, const Exploration *explored, Report *report)
{
    Arena *a = run->arena;
    Explored given = {.overlay = values_empty(a), .target = run->target};
    FixSubject subject = {
        .context = run->context,
        .data = run,
        .values = chart_values(run, report),
        .given = &given,
        .witness = chart_witness,
        .narrow = chart_narrow,
        .render = chart_pages,
        .next_document = chart_next_document,
        .is_editable = chart_is_editable,
    };
    Objects crds = {0};
    for (size_t i = 0; i < run->engine->units.len; i++)
        VEC_APPEND(a, &crds, &run->crds[i]);
    fix_explored(a, &subject, &crds, explored, report);
}

static const void *operator_witness(const FixSubject *self, Arena *a, const Finding *finding)
{
    const Subject *subject = ((const OperatorFiles *)self->data)->subject;
    Explored *setting = NEW(a, Explored);
    bool is_ours = false;
    VEC_EACH (file, &subject->files)
        is_ours |= str_eq((*file)->source->path, finding->at.file);
    if (!is_ours || !witness_values(a, finding, &setting->overlay))
        return NULL;
    setting->overlay = values_merge(a, subject->values, setting->overlay);
    return setting;
}

static FixPages operator_pages(const FixSubject *self, Arena *a, const void *data,
                               const Draft *draft, bool traced)
{
    const OperatorFiles *files = self->data;
    const Subject *subject = files->subject;
    const Explored *setting = data;
    RenderOptions options = {.tracer = traced ? &lineage_only : NULL,
                             .max_steps = traced ? TRACED_STEP_LIMIT : 0,
                             .deterministic = true,
                             .helm_version = 3,
                             .unknown_function = subject->unknown_function};
    TemplateSet *set = template_set_copy(a, subject->set);
    FixPages pages = {0};
    VEC_EACH (original, &subject->files) {
        const TemplateFile *file = drafted(a, *original, draft, files->parse);
        if (!file)
            return pages;
        template_set_add(set, file, file->source->path);
    }
    VEC_EACH (page, &subject->pages) {
        if (setting->page && setting->page != page)
            continue;
        Str path = page->template->file->source->path;
        Output output;
        TemplateError error;
        uint64_t steps = 0;
        options.steps_used = &steps;
        bool rendered =
            template_render(a, set, template_set_find(set, path),
                            value_deep_copy(a, setting->overlay), &options, &output, &error);
        VEC_PUSH(a, &pages, page_of(a, path, rendered, &output, steps));
    }
    return pages;
}

void fix_operator(Arena *a, const Subject *subject, const ParseOptions *parse,
                  const Exploration *explored, Report *report)
{
    Explored given = {.overlay = subject->values};
    FixSubject fixable = {
        .context = subject->context,
        .data = &(OperatorFiles){subject, parse},
        .values = subject->values,
        .given = &given,
        .witness = operator_witness,
        .render = operator_pages,
    };
    fix_explored(a, &fixable, &subject->crds, explored, report);
}
