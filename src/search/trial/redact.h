/* Keeps secret values out of findings, wherever a template has put them. */
#ifndef PREFLIGHT_SEARCH_TRIAL_REDACT_H
#define PREFLIGHT_SEARCH_TRIAL_REDACT_H

#include "diag/report.h"
#include "helm/chart/engine.h"
#include "invocation/options.h"
#include "kube/object.h"

enum {
    REDACT_SHORTEST = 6, /* a shorter value would match by chance */
    REDACT_VALUE_LIMIT = 200,
};

/* Where secrets may have come from. */
typedef struct {
    VEC(Value) given, defaults;
    VEC(const Source *) templates;
    Objects rendered;           /* a value that is an entry of a Secret among them is secret */
    const ValuesOptions *flags; /* that witnesses repeat; may be NULL */
} Confidential;

Confidential redact_chart(Arena *a, const HelmEngine *engine, Value given);

/* Replaces the values of secret keys, and secret literals, with `*` in messages and in rendered
 * text. Excerpts of files are masked by their shape (diag/mask.h), and here only for values that
 * feed a Secret. */
void redact_findings(Arena *a, const Confidential *what, Report *report);

#endif
