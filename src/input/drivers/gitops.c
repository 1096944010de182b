/* Each chart is checked under its own guard, so that one at a limit does not hide the others. */
#include "input/drivers/gitops.h"

#include "base/os/file.h"
#include "input/drivers/gitops_chart.h"
#include "input/gitops/deployment.h"
#include "input/gitops/references.h"
#include "input/gitops/substitute.h"
#include "lint/engine.h"

typedef struct {
    Scope *scope;
    const Context *context;
    const Input *input;
    const Object *owner;
    const Node *source; /* of an Application */
} Job;

static void report_faults(Scope *s, const Context *context)
{
    Diags diags = {.arena = s->arena};
    Lint *lint = s->faults.len ? lint_new(context, NULL, &diags) : NULL;
    VEC_EACH (fault, &s->faults)
        lint_gitops_fault(lint, fault);
    report_add_diags(s->report, &diags);
    s->faults.len = 0;
}

/* Helm's flags on our command line are for the charts that it names. */
static Options options_for_release(const Options *given)
{
    Options options = *given;
    options.mode = MODE_LINT;
    options.values = (ValuesOptions){0};
    options.install = (InstallOptions){0};
    options.is_upgrade = options.no_hooks = options.take_ownership = false;
    options.no_explore = true;
    return options;
}

static void check_install(void *argument)
{
    const Job *job = argument;
    Scratch scratch;
    Scope scope = *job->scope;
    scope.arena = scratch_open(&scratch);
    scope.faults = (__typeof__(scope.faults)){0};
    Install install = {&scope, job->owner, job->source, object_span(job->owner),
                       .options = options_for_release(job->context->options)};
    if (!job->source)
        flux_read_release(&install);
    if (!job->source || argo_read_source(&install))
        gitops_chart_check(job->context, job->input, &install,
                           job->source ? argo_gather_values : flux_gather_values);
    report_faults(&scope, job->context);
    scratch_close(&scratch);
}

static void run_job(Job job)
{
    GuardFailure failure;
    if (guard_run(check_install, &job, &failure))
        return;
    if (failure.out_of_memory)
        guard_raise(failure);
    report_limit(job.scope->report, job.owner->document.source->path, &failure);
}

static void check_folder(Scope *s, const Object *kustomization)
{
    SourcePath folder = kustomization_folder(s, kustomization);
    Str dir;
    if (scope_locate(s, &folder, &dir) == PATH_UNKNOWN)
        report_unchecked(s->report,
                         str_format(s->arena, "`%.*s` of %.*s",
                                    STR_ARG(str_or(folder.path, S("."))),
                                    STR_ARG(object_title(s->arena, kustomization))),
                         WHY_ELSEWHERE);
}

static void check_object(Job job)
{
    Scope *s = job.scope;
    GitopsKind kind = gitops_kind(job.owner);
    if (job.owner->partial || node_get(job.owner->root, "sops"))
        return;
    references_check(s, job.owner);
    if (kind == GITOPS_KUSTOMIZATION) {
        check_folder(s, job.owner);
    } else if (kind == GITOPS_HELM_RELEASE) {
        run_job(job);
    } else if (kind == GITOPS_APPLICATION) {
        ApplicationSources sources = application_sources(s->arena, job.owner);
        VEC_EACH (source, &sources) {
            job.source = *source;
            run_job(job);
        }
    } else if (kind == GITOPS_APPLICATION_SET) {
        report_unchecked(s->report, object_title(s->arena, job.owner),
                         "its generators are not run; pipe `argocd appset generate -o yaml` to "
                         "`preflight lint -`");
    }
}

static Scope scope_for(Arena *a, const Input *input, Report *report)
{
    return (Scope){a, input->catalog, input->deployment ? input->deployment->cluster : NULL,
                   .report = report};
}

static bool is_set_in(Arena *a, const Node *node, const Map *files, const Source **last)
{
    Str real;
    if (node->span.source && node->span.source != *last) {
        *last = node->span.source;
        if (file_real_path(a, (*last)->path, &real) && map_has(files, real))
            return true;
    }
    NODE_EACH_ITEM (item, node)
        if (is_set_in(a, item, files, last))
            return true;
    NODE_EACH_PAIR (pair, node)
        if (is_set_in(a, &pair->value, files, last))
            return true;
    return false;
}

/* When only some files of a build were asked for: the objects that they write or give values to. */
static bool is_asked_for(const Scope *s, const Object *object, const Map *files)
{
    const Node *holders = node_at(object->root, "spec.valuesFrom");
    const Source *last = NULL;
    if (!files->len || is_set_in(s->arena, object->root, files, &last))
        return true;
    NODE_EACH_ITEM (item, holders) {
        Reference reference = reference_in(object, item, "");
        const Object *holder = scope_find(s, &reference);
        if (holder && is_set_in(s->arena, holder->root, files, &last))
            return true;
    }
    return false;
}

static Map files_asked_for(Arena *a, const Input *input)
{
    Map files = {0};
    Str real;
    for (size_t i = 0; input->kind == INPUT_KUSTOMIZATION && i < input->named_paths.len; i++)
        if (file_real_path(a, input->named_paths.items[i], &real))
            map_add(a, &files, real);
    return files;
}

static void check_all(Scope *s, const Context *context, const Input *input, const Objects *objects)
{
    bool has_any = false;
    VEC_EACH (object, objects)
        has_any |= gitops_kind(*object) != GITOPS_NONE;
    for (size_t i = 0; has_any && i < objects->len; i++)
        register_add(s->arena, &s->own, objects->items[i], s->cluster);
    Map files = files_asked_for(s->arena, input);
    size_t kept = 0;
    VEC_EACH (fault, &s->faults)
        if (is_asked_for(s, fault->object, &files))
            s->faults.items[kept++] = *fault;
    s->faults.len = kept;
    VEC_EACH (object, objects)
        if (gitops_kind(*object) != GITOPS_NONE && is_asked_for(s, *object, &files))
            check_object((Job){s, context, input, *object});
    report_faults(s, context);
}

void gitops_check_objects(Arena *a, const Context *context, const Input *input,
                          const Objects *objects, Report *report)
{
    Scope scope = scope_for(a, input, report);
    check_all(&scope, context, input, objects);
}

/* A parent gives one patch to all its children, and need not find something in each. */
static void excuse_shared_patches(const Deployment *deployment, KustomizeBuild *build)
{
    size_t kept = 0;
    VEC_EACH (fault, &build->faults) {
        bool is_shared = deployment->parent && fault->kind == KUSTOMIZE_UNMATCHED &&
                         fault->at.source != deployment->owner->document.source;
        VEC_EACH (source, &build->sources)
            is_shared &= fault->at.source != *source;
        if (!is_shared)
            build->faults.items[kept++] = *fault;
    }
    build->faults.len = kept;
}

void gitops_check_build(Arena *a, const Context *context, const Input *input, KustomizeBuild *build,
                        Report *report)
{
    Scope scope = scope_for(a, input, report);
    for (const Deployment *above = input->deployment; above; above = above->parent)
        scope_rests_on(above->owner->root);
    if (input->deployment) {
        excuse_shared_patches(input->deployment, build);
        substitute_variables(&scope, input->deployment->owner, build);
    }
    Objects objects = catalog_objects_of(a, build);
    check_all(&scope, context, input, &objects);
}
