/* A chart under `lint` or `check`: what the explorer and the search for remedies start from. */
#ifndef PREFLIGHT_RUN_CHART_H
#define PREFLIGHT_RUN_CHART_H

#include "context/input.h"
#include "explore/usage.h"
#include "helm/engine.h"
#include "lint/check.h"

typedef struct {
    Arena *arena;
    const Context *context;
    const Input *input;
    HelmEngine *engine;    /* compiled, with provenance */
    Value given;           /* the user's values */
    HelmTarget target;     /* with the APIs of a real cluster */
    Objects *crds;         /* by unit: the objects of its crds/ folder */
    Objects rendered_crds; /* all that the given values install, those of templates/ too */
    const Usage *usage;    /* see chart_usage; NULL until then */
    Map checked; /* the documents of the given values: later evaluations skip their own checks */
    bool incomplete; /* a dependency or a linked file is not there to be read */
} ChartRun;

/* How the templates use their values: worked out on the first call, from one thread. NULL when
 * Helm refuses the values. */
const Usage *chart_usage(ChartRun *run);

/* The run's target, moved to another Kubernetes version ("1.29.0") with the APIs that it serves. */
HelmTarget chart_target_at(const ChartRun *run, Arena *a, Str kube_version);

/* Whether a template fails only for want of a dependency that is not downloaded. */
bool chart_error_is_excused(const ChartRun *run, const TemplateError *error);

typedef enum {
    EVALUATE_STRUCTURE = 1,   /* the checks that run on every branch */
    EVALUATE_ENVIRONMENT = 2, /* those about clusters, hosts and images */
} EvaluateStage;

typedef struct {
    Release release;
    Diags diags;
    VEC(Diag *) refusals; /* those in which the chart asks for other values: `fail`, `required` */
    Report report;        /* placements, and failures */
    bool prepared;        /* Helm takes the values, and `helm` is filled in */
    HelmRelease helm;
} Evaluation;

/* Renders the whole chart with `overlay` (a map, or nil) as one more -f, and runs the checks of
 * `stages` on it. Template, syntax and schema errors are always reported. */
Evaluation *chart_evaluate(const ChartRun *run, Arena *a, Value overlay, unsigned stages);

/* Runs more stages on an evaluation. */
void chart_evaluate_more(const ChartRun *run, Evaluation *evaluation, unsigned stages);

/* Whether a diagnostic is about a kind from crds/, which `helm template` prints only when asked. */
bool chart_needs_crds_folder(const ChartRun *run, const Diag *d);

/* Checks the chart with each of its ci/NAME-values.yaml files. What is new gets a witness. */
void chart_check_ci_values(const ChartRun *run, Report *report);

/* `preflight render`. On false, `report` has a finding or a failure that says why. */
bool chart_render(Arena *a, const Options *options, Str path, Str *out, Report *report);

#endif
