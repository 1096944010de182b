/* Checks the inputs, each under its own guard and in its own arena. */
#include "run/run.h"

#include <stdatomic.h>

#include "imagestore/image_store.h"
#include "run/drivers.h"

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
        [INPUT_MANIFESTS] = manifests_check, [INPUT_CHART] = chart_check,
        [INPUT_OPERATOR] = operator_check,   [INPUT_DOCKERFILE] = dockerfile_check,
        [INPUT_IMAGE] = image_check,         [INPUT_INSTALLED] = installed_check};
    Job *job = argument;
    checkers[job->input->kind](&job->work, &job->context, job->input, &job->report);
}

static void run_job(void *jobs, size_t index, size_t worker)
{
    Job *job = (Job *)jobs + index;
    GuardFailure failure;
    (void)worker;
    context_progress(&job->context, job->input->path, 0, 0);
    bool finished = guard_run(check_input, job, &failure);
    arena_release(&job->work);
    job->batch->done++;
    if (!finished) {
        /* The report may be what ran out of room; the reason must still fit. */
        job->report.arena->limit = 2 * ARENA_DEFAULT_LIMIT;
        report_failure(&job->report, job->input->path, "%s", failure.message);
    }
    VEC_EACH (finding, &job->report.findings)
        (*finding)->options = (*finding)->options ? (*finding)->options : job->context.options;
}

void run_inputs(const Context *context, const Inputs *inputs, Report *report)
{
    Batch batch = {context, inputs->len};
    Job *jobs = NEW_ARRAY(report->arena, Job, inputs->len);
    for (size_t i = 0; i < inputs->len; i++) {
        const Input *input = &inputs->items[i];
        jobs[i] = (Job){&batch, input->context ? *input->context : *context, input,
                        .report = {.arena = arena_child(report->arena)}};
        if (inputs->len > 1)
            jobs[i].context.progress = (Progress){show_batch_progress, &jobs[i]};
    }
    pool_for(context->pool, inputs->len, run_job, jobs);
    for (size_t i = 0; i < inputs->len; i++)
        report_merge(report, &jobs[i].report);
    image_store_finish(context, report);
}

bool run_checked_anything(const Report *report)
{
    const Checked *c = &report->checked;
    return c->charts || c->files || c->objects || c->dockerfiles || c->images ||
           c->operator_templates;
}
