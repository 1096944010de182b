/* What is explored: a chart, or a folder of operator templates. Read-only once built. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_VALUES_SUBJECT_H
#define PREFLIGHT_SEARCH_BRANCHES_VALUES_SUBJECT_H

#include "search/branches/values/scenario.h"
#include "search/trial/evaluate.h"
#include "template/analysis/usage.h"

/* A file that is rendered. */
typedef struct {
    const Template *template;
    const HelmTemplate *helm; /* NULL for an operator template */
    Scenario switches;        /* what turns its subchart on */
    bool is_notes;
    bool is_clean; /* checked with the given values, and nothing was found in it */
} Page;

/* The documentation of one chart's values. */
typedef struct {
    KeyPath prefix;
    const JsonSchema *schema; /* may be NULL */
    const Source *source;     /* values.yaml; may be NULL */
    Map commented_keys;       /* see examples_index */
    VEC(Value) samples;       /* the files in ci/, and values-*.yaml */
} ValuesDocs;

typedef struct {
    const Context *context;
    const ChartRun *chart; /* NULL for operator templates */
    const TemplateSet *set;
    Value (*unknown_function)(Call *call, const Expr *expr);
    /* A chart's given values with every subchart on; an operator's least data. */
    Value values;
    const Lineage *root; /* of the values */
    VEC(Page) pages;
    VEC(const TemplateFile *) files; /* helpers too */
    long branch_count;
    VEC(ValuesDocs) scopes; /* parents before children */
    Objects crds;
    const Usage *usage;
    /* Nulls for the empty maps that the chart expects to be null at times: `and .x .x.y`. */
    Scenario nullable;
    bool is_refused; /* the given values do not get past `fail`, `required` or the schema */
    _Atomic uint64_t *effort; /* of all probes so far, on every thread */
    Source marker;            /* the source of what we made up: see scenario_overlay */
} Subject;

/* NULL when Helm refuses the values. */
Subject *subject_of_chart(const ChartRun *run, Arena *a);
/* Once the given values are rendered, since templates may hold CRDs too. */
void subject_add_crds(Subject *subject, Arena *a);

/* What the chart has at `path` before any choice. Nil for an operator template, whose data is all
 * made up. */
Value subject_default(const Subject *subject, KeyPath path);

/* The innermost scope that holds `path`; NULL for operator templates. */
const ValuesDocs *subject_scope(const Subject *subject, KeyPath path);

#endif
