/* Keeps a chart's secret values out of findings, wherever a template has put them. */
#ifndef PREFLIGHT_RUN_REDACT_H
#define PREFLIGHT_RUN_REDACT_H

#include "diag/report.h"
#include "helm/engine.h"

enum {
    REDACT_SHORTEST = 6, /* a shorter value would match by chance */
    REDACT_VALUE_LIMIT = 200,
};

/* Replaces the values of secret keys in `given` and in the chart's defaults with `*`, in messages
 * and in rendered text. Excerpts of files need none of this: see diag/mask.h. */
void redact_findings(Arena *a, const HelmEngine *engine, Value given, Report *report);

#endif
