/* One experiment: render some files under a scenario and check what comes out. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_JUDGE_PROBE_H
#define PREFLIGHT_SEARCH_BRANCHES_JUDGE_PROBE_H

#include "search/branches/solve/trace.h"
#include "search/branches/values/keyset.h"
#include "search/branches/values/shape.h"

/* Of one file, or all of a chart, in one probe. Past them the probe is `cut`. */
enum {
    PROBE_STEP_LIMIT = 2000000,
    PROBE_MEMORY_LIMIT = 48 << 20,
    PROBE_CHART_MEMORY_LIMIT = 384 << 20
};

/* On what the budgets of the search do not see, over all probes of a chart: effort.h's meter, long
 * output, and renders that end at a limit. A base, and more for each byte of the templates, and of
 * the first few megabytes of .Files. */
enum { PROBE_EFFORT_BASE = 400000000, PROBE_EFFORT_PER_BYTE = 200, PROBE_FILES_BYTES = 4 << 20 };

/* Why an arm was not taken, or that it was; a later one outranks an earlier one. */
typedef enum {
    ARM_UNREACHED,
    ARM_FIXED,
    ARM_EXCLUDED,
    ARM_UNSOLVED,
    ARM_OUT_OF_BUDGET,
    ARM_TAKEN
} ArmState;

/* One thread's state. Its caches never change a result, so findings are the same at any -j. */
typedef struct {
    const Subject *subject;
    Arena *arena;
    Arena *scratch; /* holds the last probe */
    HelmSession *session;
    Value data;     /* this thread's copy of an operator's data */
    Span below_api; /* in the last probe: from an `apiVersion` line down to a fault under it */
    Journal journal;
    Shaper shaper;
    Map targets; /* by Kubernetes version */
    Map lint_shared;
    KeySet clean_documents;
    uint8_t *arms;  /* ArmState by template_arm */
    uint64_t spent; /* steps and rendered bytes, for budgets */
    uint64_t effort_limit;
} Worker;

Worker *worker_new(Arena *a, const Subject *subject);
void worker_note_arm(Worker *worker, long arm, ArmState state);

typedef struct {
    const Page *items[2];
    size_t len;
} Pages;

typedef enum {
    PROBE_TRACED = 1 << 0,    /* with lineage: it can be solved, and its diagnostics placed */
    PROBE_UNCHECKED = 1 << 1, /* render only */
    PROBE_RELEASE = 1 << 2,   /* also check whether the objects fit together */
    PROBE_AS_HELM = 1 << 3,   /* with the values schema, and the APIs of `helm template` */
    PROBE_UNMARKED = 1 << 4,  /* made-up values have no place, so the template is blamed */
    PROBE_WHOLE = 1 << 5, /* render every page; only those named, and those that fail, are traced */
    PROBE_KNOWN_CLEAN = 1 << 6, /* this output has been checked elsewhere, and passed */
    PROBE_UNPARSED = 1 << 7,    /* keep the texts, and leave them to the caller */
} ProbeMode;

typedef struct {
    TemplateError error;
    int32_t decision; /* the innermost one around it */
    const Diag *diag; /* NULL when the chart refuses, or the probe is not traced */
} Failure;

/* Valid until the worker's next probe. */
typedef struct {
    Scenario scenario; /* with the pages' subchart switches */
    Trace *trace;
    Diags diags;
    VEC(Failure) failures; /* at most one a page */
    VEC(Failure) excused;  /* those that a dependency which is not there might have spared */
    HelmSchemaFaults schema_faults;
    Release release;            /* has objects only with PROBE_RELEASE */
    VEC(const Page *) rendered; /* and their texts: */
    VEC(const Source *) texts;
    bool cut;         /* a limit was reached, or Helm cannot combine the values */
    size_t questions; /* how often a check has asked where untraced text came from */
    bool unparsable;  /* some document is no YAML */
    bool has_guesses; /* a `lookup` gave an answer that may be wrong */
} Outcome;

Outcome *probe(Worker *worker, Pages pages, Scenario scenario, unsigned mode);

/* The scenario's flags applied to the run's. */
HelmTarget probe_target(Worker *worker, Arena *a, Scenario scenario);

#endif
