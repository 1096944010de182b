/* Rendering a chart without checking it. */
#ifndef PREFLIGHT_INPUT_DRIVERS_CHART_H
#define PREFLIGHT_INPUT_DRIVERS_CHART_H

#include "kube/kustomize/kustomize.h"
#include "search/trial/evaluate.h"
#include "search/trial/redact.h"

/* `preflight render`. On false, `report` has a finding or a failure that says why. */
bool chart_render(Arena *a, const Options *options, Str path, Str *out, Report *report);

/* The same documents, for a kustomization's `helmCharts`. Their spans lead to templates and values.
 * `secrets` is added to, even on false. */
bool chart_render_documents(Arena *a, const Options *options, const Input *input,
                            const KustomizeChart *wanted, KustomizeTexts *documents,
                            Confidential *secrets, Report *report);

#endif
