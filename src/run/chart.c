/* `lint` and `check` on one chart: the given values first, then the other branches. */
#include "run/chart.h"
#include "chart/open.h"
#include "explore/explore.h"
#include "facts/facts.h"
#include "fix/templates.h"
#include "helm/values.h"
#include "kube/version.h"
#include "lint/chart/charts.h"
#include "lint/engine.h"
#include "lint/syntax/syntax.h"
#include "lint/template/templates.h"
#include "remedy/remedy.h"
#include "run/drivers.h"
#include "run/redact.h"

enum { FUTURE_MINORS = 16 }; /* how far past our tables a chart's kubeVersion is followed */

static void note_what_is_missing(ChartRun *run, Report *report)
{
    Arena *a = run->arena;
    VEC_EACH (unit, &run->engine->units) {
        const Chart *chart = (*unit)->chart;
        VEC_EACH (dependency, &chart->metadata.dependencies) {
            if (!dependency->missing)
                continue;
            run->incomplete = true;
            report_unchecked(report,
                             str_format(a, "the dependency `%.*s` of %.*s",
                                        STR_ARG(dependency->name), STR_ARG(chart->path)),
                             "it is not in charts/: run `helm dependency build`");
        }
        VEC_EACH (path, &chart->outside) {
            run->incomplete = true;
            report_unchecked(report, *path, "it leads out of the tree, so it is not read");
        }
    }
}

static void note_sources(const ChartRun *run, Report *report)
{
    report->checked.charts++;
    VEC_EACH (unit, &run->engine->units) {
        report_add_source(report, (*unit)->chart->metadata.root->span.source);
        if ((*unit)->chart->values_source)
            report_add_source(report, (*unit)->chart->values_source);
    }
    VEC_EACH (template, &run->engine->templates)
        report_add_source(report, template->source);
}

/* The last of two equal keys wins without a word. The chart still installs, so never an error. */
static void check_values_files(const ChartRun *run, const YamlDocuments *documents, Report *report)
{
    Diags diags = {.arena = run->arena};
    Lint *lint = chart_syntax_lint(run->context->options, &diags);
    VEC_EACH (document, documents) {
        report_add_source(report, document->span.source);
        syntax_report_duplicates(lint, document);
    }
    VEC_EACH (d, &diags.list)
        (*d)->severity = MIN((*d)->severity, SEVERITY_WARNING);
    report_add_diags(report, &diags);
}

static void check_encodings(const ChartRun *run, Report *report)
{
    Diags diags = {.arena = run->arena};
    VEC_EACH (template, &run->engine->templates)
        invalid_chart_check_encoding(&diags, template->source);
    report_add_diags(report, &diags);
}

/* With no target given, the nearest version that the chart supports; older ones first. */
static Str choose_kube_version(const ChartRun *run)
{
    const Context *context = run->context;
    Arena *a = run->arena;
    if (context->options->kube_version.len || context->facts->version.len ||
        helm_supports_kube_version(a, run->engine, context->kube_version))
        return context->kube_version;
    for (int step = 0; step <= KUBE_NEWEST_MINOR + FUTURE_MINORS; step++) {
        int minor = step <= KUBE_NEWEST_MINOR ? KUBE_NEWEST_MINOR - step : step;
        for (int patch = 0; patch < 100; patch += 99) {
            Str version = str_format(a, "v1.%d.%d", minor, patch);
            if (helm_supports_kube_version(a, run->engine, version))
                return version;
        }
    }
    return context->kube_version;
}

static bool has_refusal_at(const Evaluation *evaluation, Span at)
{
    VEC_EACH (d, &evaluation->refusals)
        if ((*d)->at.source == at.source && (*d)->at.start == at.start)
            return true;
    return false;
}

/* To an author who gave no values, `required` and `fail` are the chart working as meant, and the
 * explorer gets past them. They stay errors where one of the user's flags brings them on. */
static void soften_refusals(const ChartRun *run, Evaluation *given)
{
    const Options *options = run->context->options;
    if (options->mode != MODE_LINT || options->no_explore || run->given.as.map->len ||
        given->refusals.len == 0)
        return;
    ChartRun *plain = arena_copy(run->arena, run, sizeof *run);
    plain->target = (HelmTarget){.namespace = options->namespace.len ? S("preflight") : S("")};
    plain->target = chart_target_at(plain, run->arena,
                                    options->kube_version.len ? S(KUBE_NEWEST_VERSION)
                                                              : run->target.kube_version);
    const Evaluation *baseline = chart_evaluate(plain, run->arena, value_nil(), 0);
    VEC_EACH (d, &given->refusals) {
        if (!has_refusal_at(baseline, (*d)->at))
            continue;
        (*d)->severity = SEVERITY_NOTE;
        diag_note(*d, "the chart does not install with its defaults alone");
    }
}

/* Helm stops at a refusal, which is often there to keep an empty field from being installed. */
static bool is_refused(const Evaluation *given)
{
    VEC_EACH (d, &given->refusals)
        if ((*d)->severity == SEVERITY_ERROR)
            return true;
    return false;
}

/* All of an evaluation but its diagnostics. */
static void report_the_rest(const Evaluation *given, Report *report)
{
    VEC_EACH (item, &given->diags.unchecked)
        report_unchecked(report, item->what, "%.*s", STR_ARG(item->why));
    VEC_EACH (item, &given->report.unchecked)
        report_unchecked(report, item->what, "%.*s", STR_ARG(item->why));
    VEC_EACH (item, &given->report.failures)
        report_failure(report, item->what, "%.*s", STR_ARG(item->why));
    VEC_EACH (placement, &given->report.placements)
        report_add_placement(report, placement);
    report->has_placement |= given->report.has_placement;
    report->checked.objects += given->release.objects.len;
}

static void check_given_values(ChartRun *run, Report *report)
{
    Arena *a = run->arena;
    const Options *options = run->context->options;
    Evaluation *given = chart_evaluate(run, a, value_nil(), EVALUATE_STRUCTURE);
    run->rendered_crds = given->release.crds;
    VEC_EACH (object, &given->release.objects)
        map_add(a, &run->checked, span_text((*object)->document));
    RemedySearch *search = options->no_explore ? NULL : remedy_search_new(run, given);
    if (search)
        given->release.optional_crds = remedy_optional_crds(search);
    size_t structural = given->diags.list.len;
    chart_evaluate_more(run, given, EVALUATE_ENVIRONMENT);
    kube_version_report(&given->diags, run->engine, &run->target);
    soften_refusals(run, given);

    for (size_t i = 0; i < given->diags.list.len; i++) {
        const Diag *d = given->diags.list.items[i];
        if (strcmp(d->rule, "missing-field") == 0 && is_refused(given))
            continue;
        Finding *finding = report_add_diag(report, d);
        Str remedy = search && i >= structural ? remedy_find(search, d) : S("");
        if (remedy.len)
            finding->remedy = (Setting){.values_json = str_copy(report->arena, remedy),
                                        .chart = str_copy(report->arena, run->input->path)};
    }
    report_the_rest(given, report);
}

static void check_unused_values(ChartRun *run, Report *report)
{
    Diags diags = {.arena = run->arena};
    if (run->given.as.map->len == 0 || run->engine->units.items[0]->chart->outside.len)
        return;
    VEC_EACH (template, &run->engine->templates)
        if (template->error)
            return;
    const Usage *usage = chart_usage(run);
    if (usage)
        unused_values_report(&diags, run->engine, usage, run->given);
    report_add_diags(report, &diags);
}

/* Its templates run only inside other charts, so all that shows here is whether they parse. */
static void check_library(const ChartRun *run, Report *report)
{
    Diags diags = {.arena = run->arena};
    VEC_EACH (template, &run->engine->templates)
        if (template->error)
            template_error_report(&diags, template->error);
    report_add_diags(report, &diags);
    report_unchecked(report, str_format(run->arena, "what %.*s renders", STR_ARG(run->input->path)),
                     "it is a library chart: check a chart that depends on it");
}

static void check_other_branches(const ChartRun *run, Report *report)
{
    const Options *options = run->context->options;
    bool explores = options->mode == MODE_LINT && !options->no_explore;
    bool fixes = options->fix || options->diff;
    Exploration explored = {0};
    if (explores) {
        explored = explore_chart(run, report);
        chart_check_ci_values(run, report);
    } else if (fixes) {
        /* A fix must keep every other branch as it is, even if their findings are not wanted. */
        explored = explore_chart(run, &(Report){.arena = run->arena});
    }
    templates_check(run, report);
    fix_chart(run, &explored, report);
}

void chart_check(Arena *a, const Context *context, const Input *input, Report *report)
{
    const Options *options = context->options;
    ChartRun run = {
        .arena = a, .context = context, .input = input, .find_usage = explore_chart_usage};
    GivenValues given;
    const Chart *chart = chart_open(a, options, input, &given, report);
    HelmError error;
    if (chart) {
        run.engine = helm_engine_new(a, chart, options->helm_version, true, &error);
        if (!run.engine || !helm_engine_compile(run.engine, &error)) {
            chart_report_error(a, options, &error, report);
            chart = NULL;
        }
    }
    if (!chart) {
        report->checked.charts += report->failures.len == 0;
        return;
    }
    run.given = given.values;
    note_sources(&run, report);
    check_values_files(&run, &chart->values, report);
    check_values_files(&run, &given.documents, report);
    check_encodings(&run, report);
    note_what_is_missing(&run, report);
    if (chart_is_library(chart)) {
        check_library(&run, report);
        return;
    }
    chart_read_crds(&run, report);
    run.target = chart_flag_target(options);
    run.target = chart_target_at(&run, a, choose_kube_version(&run));
    check_given_values(&run, report);
    if (report->failures.len == 0) {
        check_unused_values(&run, report);
        check_other_branches(&run, report);
    }
    redact_findings(a, run.engine, run.given, report);
}
