/* Runs the builder, and renders the charts that it asks for. */
#include "base/os/file.h"
#include "base/os/path.h"
#include "helm/chart/source.h"
#include "input/discover/discover.h"
#include "input/drivers/chart.h"
#include "input/drivers/kustomization.h"
#include "input/drivers/kustomization_secrets.h"
#include "input/resolve/chart_source.h"
#include "lint/engine.h"
#include "search/trial/open.h"

/* Kustomize calls `helm template` with the entry's settings, and with none of our flags. */
static Options helm_flags(Arena *a, const Options *given, const Node *entry)
{
    const Node *apis = node_get(entry, "apiVersions");
    Options options = {
        .mode = given->mode,
        .helm_version = given->helm_version,
        .jobs = 1,
        .release = str_or(node_text_at(entry, "releaseName"), node_text_at(entry, "nameTemplate")),
        .namespace = node_text_at(entry, "namespace"),
        .kube_version = str_or(given->kube_version, node_text_at(entry, "kubeVersion")),
        .api_versions = strvec_copy(a, &given->api_versions),
        .include_crds = node_is_true(node_get(entry, "includeCRDs")),
        .no_hooks = node_is_true(node_get(entry, "skipHooks")),
        .skip_tests = node_is_true(node_get(entry, "skipTests"))};
    NODE_EACH_ITEM (api, apis)
        VEC_PUSH(a, &options.api_versions, node_text(api));
    return options;
}

/* With no version, a chart of the same name is as likely a wrapper as the one that is meant. */
static ChartPlace find_published_chart(const KustomizationRun *run, const Node *entry)
{
    const ChartSource *charts = run->input->charts;
    ChartRequest request = {node_text_at(entry, "name"), node_text_at(entry, "version"),
                            node_text_at(entry, "repo"), run->input->path};
    request.takes_no_stand_in = !request.version.len;
    return charts ? charts->find(charts, run->arena, &request) : (ChartPlace){CHART_NOWHERE};
}

static bool render_chart(void *data, const KustomizeChart *chart, KustomizeTexts *documents)
{
    KustomizationRun *run = data;
    Arena *a = run->arena;
    Options *options = NEW(a, Options);
    Input input = {INPUT_CHART, chart->folder, .tree = run->input->tree,
                   .charts = run->input->charts};
    Report own = {.arena = run->report->arena};
    *options = helm_flags(a, run->options, chart->entry);
    ChartPlace place = {CHART_AT_ITS_PATH, input.path};
    if (!input.path.len)
        place = find_published_chart(run, chart->entry);
    else if (!file_is_inside(a, input.path, input.tree))
        input.tree = run_tree_for(a, input.path);
    input.path = place.path;
    input.archive = place.archive;
    if (!input.path.len)
        report_failure(&own, run->input->path, "its chart `%.*s` is not downloaded: %.*s",
                       STR_ARG(node_text_at(chart->entry, "name")),
                       STR_ARG(str_or(place.why, S("pass --fetch-charts"))));
    bool ok = input.path.len &&
              chart_render_documents(a, options, &input, chart, documents, &run->secrets, &own);
    /* A vendor's chart that is not here leaves the rest of the build to check. */
    if (run->options->mode != MODE_RENDER && place.where != CHART_NOT_FETCHED) {
        VEC_APPEND(own.arena, &own.unchecked, &own.failures);
        own.failures.len = 0;
    }
    report_merge(run->report, &own);
    return ok;
}

static OutsideFile outside_file_rule(const KustomizationRun *run)
{
    Str flag = run->options->load_restrictor;
    if (str_is(flag, "LoadRestrictionsNone"))
        return OUTSIDE_FILE_ALLOWED;
    if (run->is_built_by_flux)
        return OUTSIDE_FILE_IN_TREE;
    bool is_as_kubectl = flag.len || run->options->mode == MODE_RENDER;
    return is_as_kubectl ? OUTSIDE_FILE_REFUSED : OUTSIDE_FILE_DOUBTED;
}

KustomizeBuild *kustomization_build(KustomizationRun *run)
{
    KustomizeOptions options = {.tree = run->input->tree,
                                .outside_file = outside_file_rule(run),
                                .awaits_parent = run->options->mode != MODE_RENDER,
                                .render_chart = render_chart,
                                .data = run};
    return run->build = kustomize_build(run->arena, &options, run->input->path, run->extra);
}

bool kustomization_is_at(Arena *a, Str path)
{
    return kustomize_file_in(a, path).len &&
           file_link_info(path_join(a, path, S("Chart.yaml"))).kind == FILE_MISSING;
}

/* Kustomize parses each object strictly when it prints it. */
static void refuse_repeated_keys(Arena *a, KustomizeBuild *build)
{
    VEC_EACH (document, &build->documents)
        if (document->refused_key)
            VEC_PUSH(a, &build->faults,
                     (KustomizeFault){KUSTOMIZE_REFUSED, document->refused_key->span,
                                      S("this key is written twice, which Kustomize refuses")});
}

static void report_obstacles(const KustomizationRun *run, const KustomizeBuild *build)
{
    Diags diags = {.arena = run->arena};
    VEC_EACH (error, &build->syntax_errors)
        lint_yaml_error(chart_syntax_lint(run->options, &diags), error);
    Lint *lint = NULL;
    VEC_EACH (fault, &build->faults) {
        if (fault->kind == KUSTOMIZE_UNKNOWN || fault->kind == KUSTOMIZE_UNREADABLE)
            report_failure(run->report, kustomization_place(run->arena, fault->at), "%.*s",
                           STR_ARG(fault->message));
        if (fault->kind != KUSTOMIZE_REFUSED)
            continue;
        lint = lint ? lint : chart_syntax_lint(run->options, &diags);
        lint_kustomize_fault(lint, fault);
    }
    if (build->build_metadata.source)
        report_failure(
            run->report, kustomization_place(run->arena, build->build_metadata),
            "the annotations that this asks for are not rendered; use `kubectl kustomize`");
    report_add_diags(run->report, &diags);
}

Str kustomization_place(Arena *a, Span at)
{
    return str_format(a, "%.*s:%u", STR_ARG(at.source->path),
                      source_position(at.source, at.start).line);
}

Confidential kustomization_secrets(Arena *a, void *run)
{
    const KustomizationRun *done = run;
    if (done->build)
        kustomization_hide_secrets(a, done->build, done->report);
    return done->secrets;
}

typedef struct {
    KustomizationRun run; /* first, for kustomization_secrets */
    Str *out;
} Request;

static void print_build(void *request)
{
    Request *r = request;
    Report *report = r->run.report;
    KustomizeBuild *build = kustomization_build(&r->run);
    Str error;
    refuse_repeated_keys(r->run.arena, build);
    report_obstacles(&r->run, build);
    if (!report->findings.len && !report->failures.len &&
        !kustomize_print(r->run.arena, build, r->out, &error))
        report_failure(report, r->run.input->path, "%.*s", STR_ARG(error));
}

static void serve(void *request)
{
    redact_after(print_build, kustomization_secrets, request, ((Request *)request)->run.report);
}

static bool has_chart_flags(const Options *options)
{
    const ValuesOptions *v = &options->values;
    return v->files.len + v->set.len + v->set_json.len + v->set_string.len + v->set_file.len +
           v->set_literal.len + options->show_only.len + options->release.len +
           options->namespace.len;
}

bool kustomization_render(Arena *a, const Options *options, Str path, Str *out, Report *report)
{
    Input input = {INPUT_KUSTOMIZATION, path, .tree = run_tree_for(a, path), .named = true};
    if (options->fetch_charts)
        input.charts = chart_source_new(a, path, input.tree, NULL, chart_store_new(a, options));
    Request request = {{a, options, &input, report}, out};
    GuardFailure failure;
    if (has_chart_flags(options))
        report_failure(report, path,
                       "it is a kustomization, which takes no values, -s, -n or --release");
    else if (!guard_run(serve, &request, &failure))
        report_limit(report, path, &failure);
    return !report->findings.len && !report->failures.len;
}
