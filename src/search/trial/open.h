/* The first steps that `render`, `lint` and `check` have in common. */
#ifndef PREFLIGHT_SEARCH_TRIAL_OPEN_H
#define PREFLIGHT_SEARCH_TRIAL_OPEN_H

#include "helm/chart/manifest.h"
#include "helm/chart/values.h"
#include "search/trial/evaluate.h"

/* Loads the chart and the user's values. NULL when `report` says why not. */
const Chart *chart_open(Arena *a, const Options *options, const Input *input, GivenValues *given,
                        Report *report);

/* Fills `run->crds`. */
void chart_read_crds(ChartRun *run, Report *report);

/* For an error that has a place. */
void chart_error_diag(const Options *options, const HelmError *error, Diags *diags);
/* A finding where the chart is at fault, else a failure. */
void chart_report_error(Arena *a, const Options *options, const HelmError *error, Report *report);

/* A Lint with no cluster and no release, which is enough to word a syntax error. */
Lint *chart_syntax_lint(const Options *options, Diags *diags);

/* Whether a template ran out of one of our budgets, which proves nothing about the chart. Endless
 * recursion is not among them: it stops Helm too. */
bool chart_error_is_limit(const TemplateError *error);
void chart_report_limit(Arena *a, const HelmTemplate *template, const TemplateError *error,
                        Report *report);

/* With no target given, the nearest version that the chart supports; older ones first. */
Str chart_choose_kube_version(const ChartRun *run);

/* The target that the flags describe, as `helm template` sees it. */
HelmTarget chart_flag_target(const Options *options);

/* Whether --no-hooks, --skip-tests or Helm itself leaves such a document out. */
bool chart_omits(const Options *options, ManifestRole role);

#endif
