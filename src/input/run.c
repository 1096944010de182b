/* Checks the inputs, each under its own guard and in its own arena. */
#include "input/run.h"

#include <stdatomic.h>

#include "base/core/memory.h"
#include "base/core/watch.h"
#include "image/store/image_store.h"
#include "input/drivers/drivers.h"
#include "input/gitops/catalog.h"
#include "input/gitops/plan.h"
#include "input/resolve/resolve.h"

typedef struct {
    const Context *context;
    size_t count;
    atomic_size_t done;
} Batch;

typedef struct {
    Batch *batch;
    Context context;
    const Input *input;
    Arena work;
    Report report;
    bool finished;
    GuardFailure failure;  /* if not */
    bool met_memory_limit; /* it did, or something that ran beside it */
} Job;

/* With several inputs, the progress shown is the batch's: each one's own would only flicker. */
static void show_batch_progress(void *data, Str activity, uint64_t done, uint64_t total)
{
    Job *job = data;
    (void)activity, (void)done, (void)total;
    context_progress(job->batch->context, job->input->path, job->batch->done, job->batch->count);
}

static void check_input(void *argument)
{
    static void (*const checkers[])(Arena *, const Context *, const Input *, Report *) = {
        [INPUT_MANIFESTS] = manifests_check,         [INPUT_CHART] = chart_check,
        [INPUT_KUSTOMIZATION] = kustomization_check, [INPUT_OPERATOR] = operator_check,
        [INPUT_DOCKERFILE] = dockerfile_check,       [INPUT_IMAGE] = image_check,
        [INPUT_INSTALLED] = installed_check,         [INPUT_PASTE] = paste_check};
    Job *job = argument;
    checkers[job->input->kind](&job->work, &job->context, job->input, &job->report);
}

static void run_job(Job *job)
{
    size_t refusals = memory_refusals();
    context_progress(&job->context, job->input->path, 0, 0);
    Watch *outer = watch_current();
    if (job->input->watch)
        watch_swap(job->input->watch);
    job->finished = guard_run(check_input, job, &job->failure);
    watch_swap(outer);
    job->met_memory_limit = memory_refusals() != refusals;
    arena_release(&job->work);
}

static void run_beside_others(void *jobs, size_t index, size_t worker)
{
    Job *job = (Job *)jobs + index;
    (void)worker;
    run_job(job);
    if (job->met_memory_limit)
        arena_release(job->report.arena);
    else
        job->batch->done++;
}

/* Only here does the limit on the process's memory count, so it gives one result at any -j. */
static void run_alone(Job *job)
{
    job->report = (Report){.arena = job->report.arena};
    job->context.pool = NULL;
    memory_excuse_held();
    run_job(job);
    job->batch->done++;
}

static void merge_job(Report *report, const Job *job)
{
    Watch *watch = job->input->watch;
    /* What it would have gone on to read is unknown. */
    if (watch && !job->finished && job->failure.out_of_memory)
        watch->touched = true;
    if (watch && !watch->touched)
        return;
    VEC_EACH (finding, &job->report.findings)
        (*finding)->options = (*finding)->options ? (*finding)->options : job->context.options;
    report_merge(report, &job->report);
    if (!job->finished)
        report_limit(report, job->input->path, &job->failure);
}

static Inputs pastes(Arena *a, const Options *options)
{
    Inputs inputs = {0};
    VEC_EACH (path, &options->paths)
        VEC_PUSH(a, &inputs, (Input){INPUT_PASTE, *path, .named = true});
    return inputs;
}

Inputs run_discover(Arena *a, const Options *options, Report *report)
{
    if (options->mode == MODE_DIAGNOSE)
        return pastes(a, options);
    Inputs found = discover_inputs(a, options, report);
    Inputs resolved = resolve_inputs(a, options, &found, report);
    return gitops_plan(a, options, &found, &resolved, report);
}

/* The named values come last, so that they win over those of the config. */
static const Options *with_values(Arena *a, const Options *options, const StrVec *files)
{
    Options *copy = arena_copy(a, options, sizeof *options);
    copy->values.files = strvec_copy(a, &options->values.files);
    VEC_APPEND(a, &copy->values.files, files);
    return copy;
}

void run_inputs(const Context *context, const Inputs *inputs, Report *report)
{
    Batch batch = {context, inputs->len};
    Job *jobs = NEW_ARRAY(report->arena, Job, inputs->len);
    for (size_t i = 0; i < inputs->len; i++) {
        const Input *input = &inputs->items[i];
        jobs[i] = (Job){&batch, input->context ? *input->context : *context, input,
                        .report = {.arena = arena_child(report->arena)}};
        /* A chart is a whole install, so its rules count on nothing around it. */
        jobs[i].context.repository = input->kind == INPUT_CHART ? NULL : input->repository;
        jobs[i].context.is_deployed = input->catalog && input->catalog->is_deployed;
        if (input->values.len)
            jobs[i].context.options =
                with_values(report->arena, jobs[i].context.options, &input->values);
        if (inputs->len > 1)
            jobs[i].context.progress = (Progress){show_batch_progress, &jobs[i]};
    }
    bool parallel = pool_size(context->pool) > 1;
    if (parallel)
        pool_for(context->pool, inputs->len, run_beside_others, jobs);
    for (size_t i = 0; i < inputs->len; i++)
        if (!parallel || jobs[i].met_memory_limit)
            run_alone(&jobs[i]);
    memory_excuse_held();
    for (size_t i = 0; i < inputs->len; i++)
        merge_job(report, &jobs[i]);
    image_store_finish(context, report);
}

bool run_checked_anything(const Report *report)
{
    const Checked *c = &report->checked;
    return c->charts || c->files || c->objects || c->dockerfiles || c->images ||
           c->operator_templates;
}
