/* Renders a chart with one set of values, and checks the result. */
#ifndef PREFLIGHT_SEARCH_TRIAL_EVALUATE_H
#define PREFLIGHT_SEARCH_TRIAL_EVALUATE_H

#include "lint/chart/chart_run.h"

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
    VEC(const TemplateError *) errors; /* of the templates that failed while they ran */
    Report report;                     /* placements, and failures */
    bool prepared;                     /* Helm takes the values, and `helm` is filled in */
    bool lacks_own_text; /* a template of the top chart needs a part that is not there */
    HelmRelease helm;
    Value overlay; /* that it was rendered with */
    struct Replay *replay;
} Evaluation;

/* Renders the whole chart with `overlay` (a map, or nil) as one more -f, and runs the checks of
 * `stages` on it. Template, syntax and schema errors are always reported. */
Evaluation *chart_evaluate(const ChartRun *run, Arena *a, Value overlay, unsigned stages);

/* The structure of one template alone. It is quick, and no proof: other files can change the
 * values that this one sees. */
Evaluation *chart_evaluate_file(const ChartRun *run, Arena *a, Value overlay, Str path);

/* Runs more stages on an evaluation. */
void chart_evaluate_more(const ChartRun *run, Evaluation *evaluation, unsigned stages);

/* Appends the entries of each Secret that `lookup` read, and each text that was made of them. */
void chart_list_looked_up(const Evaluation *evaluation, Arena *a, StrVec *secrets);

/* Whether a diagnostic is about a kind from crds/, which `helm template` prints only when asked. */
bool chart_needs_crds_folder(const ChartRun *run, const Diag *d);

#endif
