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
    HelmEngine *engine;         /* compiled, with provenance */
    Value given;                /* the user's values */
    YamlDocuments values_files; /* as written: the chart's own, then the user's */
    HelmTarget target;          /* with the APIs of a real cluster */
    Objects *crds;              /* by unit: the objects of its crds/ folder */
    Objects rendered_crds;      /* all that the given values install, those of templates/ too */
    const Usage *usage; /* what chart_usage gives, if the explorer has worked it out; or NULL */
    Map checked; /* the documents of the given values: later evaluations skip their own checks */
    bool incomplete; /* a dependency or a linked file is not there to be read */
} ChartRun;

/* Where a subchart's values are in the root chart's. */
KeyPath unit_prefix(Arena *a, const HelmUnit *unit);
/* The value that switches a subchart on; empty if it has none. */
KeyPath unit_switch(Arena *a, const HelmUnit *unit);

/* How the templates that `release` renders use their values. */
Usage *release_usage(Arena *a, const HelmRelease *release);
/* The same with every subchart switched on. A slot with USE_DUMPED, USE_RANGED or USE_PASSED_ON is
 * used whole; one with USE_TESTED decides a branch. Text given to `tpl` is not followed. NULL when
 * Helm refuses the values. */
const Usage *chart_usage(const ChartRun *run, Arena *a);
/* chart_usage of lint->chart, worked out when the first rule asks. */
const Usage *lint_chart_usage(Lint *lint);

/* A place for what is wrong with a file as a whole. */
Span chart_file_start(Arena *a, const ChartFile *file);

#endif
