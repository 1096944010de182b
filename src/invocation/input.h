/* The units of work that discovery finds. */
#ifndef PREFLIGHT_INVOCATION_INPUT_H
#define PREFLIGHT_INVOCATION_INPUT_H

#include "invocation/context.h"

typedef enum {
    INPUT_MANIFESTS,     /* one release: the files that are named, or the plain files of a folder */
    INPUT_CHART,         /* a folder or a .tgz */
    INPUT_OPERATOR,      /* Go-templated manifests of one folder, with no chart */
    INPUT_KUSTOMIZATION, /* a folder whose kustomization no other includes */
    INPUT_DOCKERFILE,
    INPUT_IMAGE,     /* an archive, an OCI layout or a docker:// name */
    INPUT_INSTALLED, /* the workloads among the facts */
    INPUT_PASTE,     /* what `diagnose` is given */
} InputKind;

typedef struct {
    InputKind kind;
    Str path;           /* as reached from the working directory */
    StrVec files;       /* those found that it is made of; none for a chart or an image */
    Str tree;           /* a real path: nothing outside this folder may be read for this input */
    bool named;         /* given by the user, not found in a walk: say so if it is not understood */
    StrVec named_paths; /* those that the user typed: of `files`, or in the chart's folder */
    StrVec values;      /* INPUT_CHART: named files that it takes as -f */
    StrVec manifests;   /* INPUT_CHART: those in its folder, outside templates/ and crds/ */
    const struct ChartSource *charts;    /* INPUT_CHART: for dependencies that are not in charts/ */
    struct Repository *repository;       /* that holds it; may be NULL */
    Str archive;                         /* INPUT_CHART: its bytes, if it was downloaded */
    const struct Catalog *catalog;       /* of its tree, if that has Flux's or Argo CD's objects */
    const struct Deployment *deployment; /* INPUT_KUSTOMIZATION: how they build it; may be NULL */
    const Context *context;              /* if not NULL, used in place of the run's */
    struct Watch *watch; /* if not NULL, the input is reported only if its check touches this */
} Input;

typedef VEC(Input) Inputs;

#endif
