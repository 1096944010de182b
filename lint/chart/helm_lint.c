/* What `helm install` lets pass and `helm lint` refuses, which stops many a chart's pipeline. */
#include "helm/chart/fields.h"
#include "lint/chart/chart_run.h"

enum { MOST_NAMED = 20 };

static Span top_of(const ChartMetadata *metadata)
{
    return node_pair_at(metadata->root, 0)->key.span;
}

static void check_api_version(Lint *lint, const ChartMetadata *metadata)
{
    static const char *const newer_fields[] = {"dependencies", "type"};
    const Node *written = fields_find(metadata->root, "apiVersion");
    if (!node_text(written).len) {
        lint_report(lint, top_of(metadata), "Chart.yaml has no `apiVersion`, so `helm lint` fails");
        return;
    }
    if (!STR_IN(node_text(written), "v1", "v2")) {
        lint_report(lint, written->span, "`helm lint` takes only `v1` and `v2` as `apiVersion`");
        return;
    }
    for (size_t i = 0; i < COUNT(newer_fields) && str_is(node_text(written), "v1"); i++) {
        const Pair *field = node_pair(metadata->root, str_from(newer_fields[i]));
        if (field && !node_is_null(&field->value) && field->value.len)
            lint_report(lint, field->key.span,
                        "`helm lint` refuses `%s` in a chart of `apiVersion: v1`", newer_fields[i]);
    }
}

static void check_subcharts(Lint *lint, const Chart *chart)
{
    Map declared = {0};
    VEC_EACH (dependency, &chart->metadata.dependencies)
        map_add(lint->arena, &declared, dependency->name);
    StrVec strays = {0};
    VEC_EACH (subchart, &chart->subcharts)
        if (map_add(lint->arena, &declared, (*subchart)->metadata.name))
            VEC_PUSH(lint->arena, &strays, (*subchart)->metadata.name);
    if (!strays.len)
        return;
    Diag *d = lint_report(lint, top_of(&chart->metadata),
                          "the subchart `%.*s` is not among the dependencies, so `helm lint` fails",
                          STR_ARG(strays.items[0]));
    if (strays.len > 1)
        diag_note(d, "those that are not listed are %.*s",
                  STR_ARG(strvec_list_some(lint->arena, &strays, MOST_NAMED)));
    diag_help(d, "list it under `dependencies`, or take it out of charts/: Helm installs it");
}

static void visit(Lint *lint, const ChartRun *run)
{
    const Chart *chart = run->engine->units.items[0]->chart;
    if (lint->context->options->mode != MODE_LINT)
        return;
    check_api_version(lint, &chart->metadata);
    check_subcharts(lint, chart);
}

const Check check_helm_lint = {
    .id = "helm-lint",
    .severity = SEVERITY_WARNING,
    .summary = "the chart installs, but `helm lint` refuses its Chart.yaml",
    .why = "`helm lint`, and the tools built on it, fail for a chart with no `apiVersion`, for "
           "`dependencies` or `type` in a chart of `apiVersion: v1`, and for a chart in charts/ "
           "that is not among the dependencies. `check` does not report these.",
    .bad = "apiVersion: v1\ntype: application",
    .good = "apiVersion: v2\ntype: application",
    .help = "write `apiVersion: v2`",
    .on_chart = visit,
};
