/* Building a kustomization for `lint`, `check` and `render`. */
#ifndef PREFLIGHT_INPUT_DRIVERS_KUSTOMIZATION_H
#define PREFLIGHT_INPUT_DRIVERS_KUSTOMIZATION_H

#include "invocation/input.h"
#include "kube/kustomize/kustomize.h"
#include "search/trial/redact.h"

/* The builder, with our renderer for its charts. */
typedef struct {
    Arena *arena;
    const Options *options;
    const Input *input; /* its `path` is the folder to build */
    Report *report;     /* takes what is wrong with a chart */
    const Node *extra;  /* see kustomize_build; may be NULL */
    bool is_built_by_flux;
    Confidential secrets;  /* of the charts, for redact_findings */
    KustomizeBuild *build; /* once it is made */
} KustomizationRun;

KustomizeBuild *kustomization_build(KustomizationRun *run);
/* For redact_after, whose context must begin with the run. It also hides the build's own. */
Confidential kustomization_secrets(Arena *a, void *run);
/* "path:line". */
Str kustomization_place(Arena *a, Span at);

/* kustomization_check, for a build that something else sets up. `context` has `run->options`. */
void kustomization_check_run(const Context *context, KustomizationRun *run);

/* Whether `render` takes the path for a kustomization: a folder with one and no chart. */
bool kustomization_is_at(Arena *a, Str path);
/* `preflight render`. On false, `report` has a finding or a failure that says why. */
bool kustomization_render(Arena *a, const Options *options, Str path, Str *out, Report *report);

#endif
