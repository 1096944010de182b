/* Loading a chart for a command, and saying why that failed. */
#include "search/trial/open.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "cluster/facts/facts.h"
#include "cluster/packs/pack.h"
#include "helm/chart/values.h"
#include "kube/version.h"
#include "lint/engine.h"
#include "template/engine/source_map.h"

Lint *chart_syntax_lint(const Options *options, Diags *diags)
{
    Context *context = NEW(diags->arena, Context);
    Release *release = NEW(diags->arena, Release);
    /* Placing an indentation fault runs the rules on objects, which ask the facts and the packs. */
    Facts *nothing_known = facts_new(diags->arena);
    facts_finish(nothing_known);
    *context = (Context){
        .options = options,
        .kube_minor = KUBE_NEWEST_MINOR,
        .facts = nothing_known,
        .packs = packs_load(diags->arena, &(StrVec){0}, &(Report){.arena = diags->arena})};
    *release = release_new(context);
    return lint_new(context, release, diags);
}

void chart_error_diag(const Options *options, const HelmError *error, Diags *diags)
{
    Lint *lint = chart_syntax_lint(options, diags);
    if (error->kind == HELM_ERROR_SYNTAX)
        lint_yaml_error(lint, &error->yaml);
    else
        lint_chart_error(lint, error);
}

void chart_report_error(Arena *a, const Options *options, const HelmError *error, Report *report)
{
    Diags diags = {.arena = a};
    if (error->at.source)
        chart_error_diag(options, error, &diags);
    else
        report_failure(report, error->path.len ? error->path : S("the values"), "%.*s",
                       STR_ARG(error->message));
    report_add_diags(report, &diags);
}

const Chart *chart_open(Arena *a, const Options *options, const Input *input, GivenValues *given,
                        Report *report)
{
    ChartOptions loading = {.helm_version = options->helm_version,
                            .tree = input->tree,
                            .source = input->charts,
                            .archive = input->archive};
    HelmError error;
    const Chart *chart = NULL;
    a->grows_large = true;
    if (values_from_options(a, &options->values, options->helm_version, given, &error))
        chart = chart_load(a, input->path, &loading, &error);
    if (!chart)
        chart_report_error(a, options, &error, report);
    return chart;
}

bool chart_error_is_limit(const TemplateError *error)
{
    return error->kind == TEMPLATE_ERROR_LIMIT && !error->is_endless;
}

void chart_report_limit(Arena *a, const HelmTemplate *template, const TemplateError *error,
                        Report *report)
{
    Span at = template_error_origin(a, error).template;
    Str place = template->file->path;
    if (at.source)
        place = str_format(a, "%.*s:%u", STR_ARG(at.source->path),
                           source_position(at.source, at.start).line);
    report_failure(report, place, "%.*s", STR_ARG(error->message));
}

HelmTarget chart_flag_target(const Options *options)
{
    return (HelmTarget){.release = options->release,
                        .namespace = options->namespace,
                        .kube_version = options->kube_version,
                        .api_versions = options->api_versions,
                        .is_upgrade = options->is_upgrade};
}

bool chart_omits(const Options *options, ManifestRole role)
{
    return role == MANIFEST_DROPPED || (options->no_hooks && role != MANIFEST_PLAIN) ||
           (options->skip_tests && role == MANIFEST_TEST);
}

enum { FUTURE_MINORS = 16 }; /* how far past our tables a chart's kubeVersion is followed */

Str chart_choose_kube_version(const ChartRun *run)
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
