/* A chart under `lint` or `check`: what its rules, the explorer and the search for remedies see. */
#ifndef PREFLIGHT_LINT_CHART_CHART_RUN_H
#define PREFLIGHT_LINT_CHART_CHART_RUN_H

#include "helm/chart/engine.h"
#include "invocation/input.h"
#include "lint/check.h"
#include "template/analysis/usage.h"

typedef struct ChartRun {
    Arena *arena;
    const Context *context;
    const Input *input;
    HelmEngine *engine;    /* compiled, with provenance */
    Value given;           /* the user's values */
    HelmTarget target;     /* with the APIs of a real cluster */
    Objects *crds;         /* by unit: the objects of its crds/ folder */
    Objects rendered_crds; /* all that the given values install, those of templates/ too */
    const Usage *usage;    /* see chart_usage; NULL until then */
    const Usage *(*find_usage)(const struct ChartRun *run);
    Map checked; /* the documents of the given values: later evaluations skip their own checks */
    bool incomplete; /* a dependency or a linked file is not there to be read */
} ChartRun;

/* How the templates use their values: worked out on the first call, from one thread. NULL when
 * Helm refuses the values. */
static inline const Usage *chart_usage(ChartRun *run)
{
    if (!run->usage)
        run->usage = run->find_usage(run);
    return run->usage;
}

#endif
