/* Threads check the files side by side, and then shrink the witnesses of what is new. */
#include "search/ci/ci_values.h"

#include <stdatomic.h>

#include "base/os/file.h"
#include "base/os/path.h"
#include "helm/chart/values.h"
#include "search/ci/ci_witness.h"
#include "search/trial/open.h"

enum { CI_FILE_LIMIT = 200 };
enum { CI_STEP_LIMIT = 40000000, SURVEY_BATCH = 8 }; /* the limit is looked at between batches */
enum { SHRINK_RENDER_LIMIT = 400 }; /* this and the steps are shared evenly among the witnesses */

typedef struct {
    CiFault fault;
    Finding *finding;
} News;

typedef struct {
    ChartFile file;
    bool is_surveyed;
    Report report; /* what is wrong with the file itself */
    VEC(News) news;
    StrVec secret_entries; /* of its render */
} Outcome;

struct CiValues {
    const ChartRun *run;
    Arena **arenas; /* by thread */
    Map known;      /* the causes that are already reported, each to its Finding if it has one */
    VEC(Outcome) files;
    size_t batch_start;
    _Atomic uint64_t steps;
    VEC(News *) news; /* of all files, each cause once */
};

static bool is_ci_values(Str name)
{
    return str_is(path_dir(name), "ci") &&
           (str_ends(name, S("-values.yaml")) || str_ends(name, S("-values.yml")));
}

/* A folder's .helmignore often hides ci/, so it is listed here. */
static ChartFiles list_files(Arena *a, const Chart *chart, Str tree)
{
    ChartFiles files = {0};
    DirEntries entries = {0};
    Str why;
    VEC_EACH (file, &chart->files)
        if (chart->unpacked && is_ci_values(file->name))
            VEC_PUSH(a, &files, *file);
    Str folder = path_join(a, chart->path, S("ci"));
    if (!chart->unpacked && file_is_inside(a, folder, tree))
        dir_list(a, folder, &entries, &why);
    VEC_EACH (entry, &entries) {
        ChartFile file = {.name = path_join(a, S("ci"), entry->name)};
        file.path = path_join(a, chart->path, file.name);
        if (is_ci_values(file.name) && file_is_inside(a, file.path, tree))
            VEC_PUSH(a, &files, file);
    }
    return files;
}

static void note_causes(CiValues *ci, const Report *report)
{
    Arena *a = ci->run->arena;
    VEC_EACH (finding, &report->findings)
        map_put(a, &ci->known, ci_cause_of_finding(a, *finding), *finding);
}

CiValues *ci_values_begin(const ChartRun *run, const Report *given)
{
    Arena *a = run->arena;
    ChartFiles files = list_files(a, run->engine->units.items[0]->chart, run->input->tree);
    if (!files.len)
        return NULL;
    CiValues *ci = NEW(a, CiValues);
    ci->run = run;
    ci->arenas = pool_arenas(run->context->pool, a);
    VEC_EACH (file, &files)
        VEC_PUSH(a, &ci->files, (Outcome){.file = *file});
    note_causes(ci, given);
    return ci;
}

static bool read_values(Arena *a, const ChartRun *run, const ChartFile *file, Value *values,
                        HelmError *error)
{
    const Source *source;
    YamlDocuments documents = {0};
    return chart_file_load(a, file, &source, error) &&
           values_parse(a, source, run->engine->helm_version >= 4, &documents, error) &&
           values_from_documents(a, &documents, run->given.lineage, values, error);
}

static void note_news(const CiValues *ci, Outcome *outcome, Value values, const Evaluation *e)
{
    Arena *a = outcome->report.arena, *scratch = e->diags.arena;
    Map seen = {0};
    /* A test may also pass flags, or install into a cluster that has more. */
    VEC_EACH (refusal, &e->refusals)
        (*refusal)->severity = SEVERITY_WARNING;
    VEC_EACH (each, &e->diags.list) {
        Diag *d = *each;
        Str cause = ci_cause_of_diag(scratch, d);
        if (map_has(&ci->known, cause) || !map_add(scratch, &seen, cause))
            continue;
        diag_note(d, "this shows with the values of %.*s", STR_ARG(outcome->file.path));
        Str page = d->at.source ? str_copy(a, d->at.source->path) : S("");
        News news = {{values, str_copy(a, cause), page, ci_steps_of(e)}, finding_from_diag(a, d)};
        if (chart_needs_crds_folder(ci->run, d))
            VEC_PUSH(a, &news.finding->witness.flags, S("--include-crds"));
        if (!ci->run->engine->units.items[0]->chart->unpacked)
            news.finding->witness.file = outcome->file.path;
        VEC_PUSH(a, &outcome->news, news);
    }
    if (outcome->news.len)
        redact_note_secrets(a, &e->release.objects, &outcome->secret_entries);
}

static void survey_file(void *context, size_t index, size_t thread)
{
    CiValues *ci = context;
    Outcome *outcome = &ci->files.items[ci->batch_start + index];
    Arena *a = outcome->report.arena = ci->arenas[thread];
    Value values;
    HelmError error;
    outcome->is_surveyed = true;
    if (!read_values(a, ci->run, &outcome->file, &values, &error)) {
        chart_report_error(a, ci->run->context->options, &error, &outcome->report);
        return;
    }
    if (!values.as.map->len)
        return;
    Scratch scratch;
    const Evaluation *e =
        chart_evaluate(ci->run, scratch_open(&scratch), values, EVALUATE_STRUCTURE);
    ci->steps += ci_steps_of(e);
    VEC_EACH (limit, &e->report.failures)
        report_unchecked(&outcome->report, outcome->file.path, "%.*s", STR_ARG(limit->why));
    note_news(ci, outcome, values, e);
    scratch_close(&scratch);
}

void ci_values_survey(CiValues *ci)
{
    size_t count = MIN(ci->files.len, CI_FILE_LIMIT);
    for (; ci->batch_start < count && ci->steps < CI_STEP_LIMIT; ci->batch_start += SURVEY_BATCH)
        pool_for(ci->run->context->pool, MIN(count - ci->batch_start, SURVEY_BATCH), survey_file,
                 ci);
}

static void find_witness(void *context, size_t index, size_t thread)
{
    const CiValues *ci = context;
    News *news = ci->news.items[index];
    CiBudget share = {SHRINK_RENDER_LIMIT / ci->news.len, CI_STEP_LIMIT / ci->news.len};
    news->finding->witness.values_json =
        ci_witness(ci->run, ci->arenas[thread], &news->fault, share);
    news->finding->witness.chart = ci->run->input->path;
}

void ci_values_report(CiValues *ci, Report *report)
{
    Arena *a = ci->run->arena;
    note_causes(ci, report);
    VEC_EACH (outcome, &ci->files) {
        if (!outcome->is_surveyed)
            report_unchecked(report, outcome->file.path,
                             "a chart's test values are limited to %d files and %d steps",
                             CI_FILE_LIMIT, CI_STEP_LIMIT);
        report_add_report(report, &outcome->report);
        VEC_EACH (news, &outcome->news) {
            /* The search may have taken its witness from this file. */
            Finding *explored = map_get(&ci->known, news->fault.cause);
            if (explored && !explored->witness.file.len)
                explored->witness.file = str_copy(report->arena, news->finding->witness.file);
            if (map_add(a, &ci->known, news->fault.cause))
                VEC_PUSH(a, &ci->news, news);
        }
    }
    pool_for(ci->run->context->pool, ci->news.len, find_witness, ci);
    VEC_EACH (news, &ci->news)
        report_add_finding(report, (*news)->finding);
}

void ci_values_confide(const CiValues *ci, Arena *a, Confidential *what)
{
    VEC_EACH (outcome, &ci->files) {
        if (outcome->news.len)
            VEC_PUSH(a, &what->given, outcome->news.items->fault.values);
        VEC_EACH (entry, &outcome->secret_entries)
            VEC_PUSH(a, &what->entries, *entry);
    }
}
