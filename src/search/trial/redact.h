/* Keeps secret values out of findings, wherever a template has put them. */
#ifndef PREFLIGHT_SEARCH_TRIAL_REDACT_H
#define PREFLIGHT_SEARCH_TRIAL_REDACT_H

#include "diag/report.h"
#include "diag/secrets/inventory.h"
#include "helm/chart/engine.h"
#include "invocation/options.h"
#include "kube/object.h"

/* Where secrets may have come from. */
typedef struct {
    VEC(Value) given, defaults;
    TemplateSources templates;
    VEC(const ChartFile *) schemas;
    Objects rendered;           /* a value that is an entry of a Secret among them is secret */
    StrVec entries;             /* of the Secrets of other renders */
    StrVec looked_up;           /* those of the Secrets that `lookup` has read */
    const ValuesOptions *flags; /* that witnesses repeat; may be NULL */
} Confidential;

Confidential redact_chart(Arena *a, const HelmEngine *engine, Value given);

/* Appends a copy of each entry of the Secrets among `objects`. */
void redact_note_secrets(Arena *a, const Objects *objects, StrVec *entries);

/* A finding's lines are masked when it is made. This masks what only the whole input shows to be
 * secret: in messages, lines, witnesses, remedies and patches. */
void redact_findings(Arena *a, const Confidential *what, Report *report);

typedef Confidential Confide(Arena *a, void *context);
/* Runs `check`, then redact_findings. What was found before a limit ended the check is still shown,
 * so it loses its secrets before the limit unwinds further. */
void redact_after(void (*check)(void *), Confide *confide, void *context, Report *report);

#endif
