/* A chart under `lint` or `check`: what the explorer and the search for remedies start from. */
#ifndef PREFLIGHT_RUN_CHART_H
#define PREFLIGHT_RUN_CHART_H

#include "helm/engine.h"
#include "lint/check.h"
#include "run/input.h"

typedef struct {
    Arena *arena;
    const Context *context;
    const Input *input;
    HelmEngine *engine; /* compiled, with provenance */
    Value given;        /* the user's values */
    HelmTarget target;  /* with the APIs of a real cluster */
    Objects *crds;      /* by unit: the objects of its crds/ folder */
    bool incomplete;    /* a dependency or a linked file is not there to be read */
} ChartRun;

/* The run's target, moved to another Kubernetes version ("1.29.0") with the APIs that it serves. */
HelmTarget chart_target_at(const ChartRun *run, Arena *a, Str kube_version);

/* Whether a template fails only for want of a dependency that is not downloaded. */
bool chart_error_is_excused(const ChartRun *run, const TemplateError *error);

/* Renders the whole chart with `overlay` (a map, or nil) as one more -f, and runs every check on
 * it. The diagnostics, and the release that is returned, live in `diags->arena`. `placements`
 * may be NULL. */
Release *chart_evaluate(const ChartRun *run, Value overlay, Diags *diags, Report *placements);

/* `preflight render`. On false, `report` has a finding or a failure that says why. */
bool chart_render(Arena *a, const Options *options, Str path, Str *out, Report *report);

#endif
