/* Helm asks only of the top chart that its dependencies are there, even those that are off. */
#include "lint/chart/chart_run.h"

static void report_dead_path(Lint *lint, const ChartDependency *dependency)
{
    Diag *d = lint_report(lint, dependency->at, "there is no chart `%.*s` at `%.*s`",
                          STR_ARG(dependency->name), STR_ARG(dependency->repository));
    diag_note(d, "`helm dependency build` fails, and Helm installs nothing without it");
    diag_help(d, "the path starts at the folder of this file");
}

static void report_not_built(Lint *lint, const Chart *chart, const ChartDependency *dependency)
{
    Diag *d = lint_report(lint, dependency->at,
                          "the dependency `%.*s` is not in charts/, so Helm refuses the chart",
                          STR_ARG(dependency->name));
    d->help = chart_dependency_cure(lint->arena, chart, dependency);
}

static void visit(Lint *lint, const ChartRun *run)
{
    const Chart *chart = run->engine->units.items[0]->chart;
    VEC_EACH (dependency, &chart->metadata.dependencies) {
        if (!dependency->missing)
            continue;
        if (chart_dependency_has_wrong_path(dependency))
            report_dead_path(lint, dependency);
        else if (lint->context->options->mode == MODE_CHECK)
            report_not_built(lint, chart, dependency);
    }
}

const Check check_missing_dependency = {
    .id = "missing-dependency",
    .severity = SEVERITY_ERROR,
    .summary = "a dependency of the chart is not there",
    .why = "Helm installs a chart only with every dependency in charts/, even one that is switched "
           "off. `check` reports one that is neither there nor elsewhere in the repository: run "
           "`helm dependency build`. `lint` reports only a file:// path with no such chart at its "
           "end, which that command cannot mend.",
    .bad = "dependencies:\n  - {name: common, version: 1.0.0, repository: \"file://../comon\"}",
    .good = "dependencies:\n  - {name: common, version: 1.0.0, repository: \"file://../common\"}",
    .on_chart = visit,
};
