/* Holds Chart.yaml's kubeVersion against the target. */
#include "helm/chart/fields.h"
#include "lint/chart/chart_run.h"
#include "syntax/semver/semver.h"

static void visit(Lint *lint, const ChartRun *chart)
{
    Arena *a = lint->arena;
    const HelmEngine *engine = chart->engine;
    const ChartMetadata *metadata = &engine->units.items[0]->chart->metadata;
    Str version = helm_kube_version(a, &chart->target, engine->helm_version), why, release, suffix;
    if (chart_is_library(engine->units.items[0]->chart) ||
        helm_supports_kube_version(a, engine, version))
        return;
    Diag *d = lint_report(lint, fields_find(metadata->root, "kubeVersion")->span,
                          "the chart needs Kubernetes `%.*s`, and the target is %.*s",
                          STR_ARG(metadata->kube_version), STR_ARG(version));
    SemverConstraint range = {0};
    if (!semver_constraint_parse(a, metadata->kube_version, &range, &why))
        d->message = str_format(a, "`%.*s` is no version range, so no cluster satisfies it",
                                STR_ARG(metadata->kube_version));
    else if (str_cut(version, '-', &release, &suffix) &&
             helm_supports_kube_version(a, engine, release))
        diag_help(d, "Helm takes `-%.*s` for a prerelease: end the range's versions in `-0`",
                  STR_ARG(suffix));
}

const Check check_unsupported_kube_version = {
    .id = "unsupported-kube-version",
    .severity = SEVERITY_ERROR,
    .help = "widen `kubeVersion`, or name your cluster's version with --kube-version",
    .summary = "the chart's kubeVersion excludes the target cluster",
    .why = "Helm refuses to install a chart on a cluster outside its kubeVersion. A "
           "vendor's suffix, as in v1.31.3-eks-1, counts as a prerelease and fits only a range "
           "that ends in -0. With no target given, the newest version that fits is used.",
    .bad = "kubeVersion: \">=1.25.0\"   # on v1.31.3-eks-1",
    .good = "kubeVersion: \">=1.25.0-0\"",
    .on_chart = visit,
};
