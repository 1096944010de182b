/* The units of work that discovery finds, and the function that checks each kind. */
#ifndef PREFLIGHT_RUN_INPUT_H
#define PREFLIGHT_RUN_INPUT_H

#include "run/context.h"

typedef enum {
    INPUT_MANIFESTS, /* one release: stdin, or the plain files of one PATH */
    INPUT_CHART,     /* a folder or a .tgz */
    INPUT_OPERATOR,  /* Go-templated manifests of one folder, with no chart */
    INPUT_DOCKERFILE,
    INPUT_IMAGE,     /* an archive, an OCI layout or a docker:// name */
    INPUT_INSTALLED, /* the workloads among the facts */
} InputKind;

typedef struct {
    InputKind kind;
    Str path;     /* as reached from the working directory */
    StrVec files; /* INPUT_MANIFESTS and INPUT_OPERATOR */
    Str tree;     /* a real path: nothing outside this folder may be read for this input */
    bool named;   /* given by the user, not found in a walk: say so if it is not understood */
    const Context *context; /* if not NULL, used in place of the run's */
} Input;

typedef VEC(Input) Inputs;

/* Each runs under a guard, on any thread. `a` is released when it returns; `report` is its own. */
void manifests_check(Arena *a, const Context *context, const Input *input, Report *report);
void chart_check(Arena *a, const Context *context, const Input *input, Report *report);
void operator_check(Arena *a, const Context *context, const Input *input, Report *report);
void dockerfile_check(Arena *a, const Context *context, const Input *input, Report *report);
void image_check(Arena *a, const Context *context, const Input *input, Report *report);

void installed_check(Arena *a, const Context *context, const Input *input, Report *report);

/* Whether a file outside any chart is a Go-templated Kubernetes manifest. */
bool operator_template_recognise(Str text);
/* Whether a folder is an OCI layout, or a file an image archive rather than a packaged chart. */
bool image_recognise(Arena *a, Str path);

#endif
