/* What the files of the engine share among themselves. */
#ifndef PREFLIGHT_HELM_CHART_SESSION_H
#define PREFLIGHT_HELM_CHART_SESSION_H

#include "base/core/map.h"
#include "helm/chart/engine.h"

/* All that depends only on which subcharts are switched on. */
typedef struct HelmVariant {
    const bool *enabled;
    Value *defaults; /* by unit, with import-values applied */
    Value *charts;   /* by unit: .Chart, which lists only the dependencies that are on */
    TemplateSet *set;
    TextCache *texts;
} HelmVariant;

struct HelmSession {
    Arena *arena;
    HelmEngine *engine;
    Value *defaults;  /* by unit: this thread's copy, marked shared */
    Value *files;     /* by unit: .Files */
    Value *templates; /* by template: .Template */
    Map variants;     /* by the bytes of their switches */
    Map decided;      /* the same, by the switch_key of given values */
    Map switch_words; /* the keys that it looks at */
};

/* Each does nothing the second time. False only if the file cannot be read. */
bool helm_compile_template(HelmEngine *engine, HelmTemplate *template, HelmError *error);
bool helm_compile_schema(HelmEngine *engine, HelmUnit *unit, HelmError *error);

#endif
