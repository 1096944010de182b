/* The objects with which Flux and Argo CD deploy a repository, and what can be wrong with them. */
#ifndef PREFLIGHT_KUBE_GITOPS_H
#define PREFLIGHT_KUBE_GITOPS_H

#include "kube/object.h"

typedef enum {
    GITOPS_NONE,
    GITOPS_HELM_RELEASE,
    GITOPS_KUSTOMIZATION, /* Flux's object, not Kustomize's file */
    GITOPS_APPLICATION,
    GITOPS_APPLICATION_SET,
    GITOPS_OTHER, /* a source, an alert, a project */
} GitopsKind;

GitopsKind gitops_kind(const Object *object);

/* A quick test of a file's text, which spares parsing most. */
bool gitops_is_mentioned(Str text);

typedef enum {
    GITOPS_MISSING_PATH,
    GITOPS_MISSING_REFERENCE,
    GITOPS_DEPENDENCY_CYCLE,
    GITOPS_UNDEFINED_VARIABLE,
} GitopsFaultKind;

typedef struct GitopsFault {
    GitopsFaultKind kind;
    bool is_proved; /* nothing that we cannot see could cure it */
    Span at;
    Str message, help;
    const Object *object;
} GitopsFault;

#endif
