/* What the installer asks of the API server for one object, and which admission rules apply to
 * that. Webhooks and policies choose their objects in the same way. */
#ifndef PREFLIGHT_LINT_CLUSTER_ADMISSION_H
#define PREFLIGHT_LINT_CLUSTER_ADMISSION_H

#include "cluster/facts/node.h"
#include "lint/check.h"

#define ADMISSION_GROUP "admissionregistration.k8s.io"

/* An empty Str is not known. */
typedef struct {
    const Object *object;
    bool is_pod_of_object;  /* the request is for a pod that a controller makes from `object` */
    const Object *replaced; /* what the cluster holds under that name, or NULL */
    Str operation;          /* CREATE or UPDATE */
    Str group, version, kind, resource;
    Truth namespaced;
    Str name, namespace;
    const Node *labels;
    /* The request's Namespace as the release ships it and as the cluster has it; may be NULL. */
    const Object *shipped_namespace, *present_namespace;
} Admission;

/* Whether the install sends it to the server: a test or delete hook it does not. */
bool admission_is_asked(const Lint *lint, const Object *object);
/* Whether a pod of it will have to pass admission. A live Pod is past that. */
bool admission_makes_pods(const Object *object);
/* In `check`: lists quotas, limit ranges and webhooks as unchecked unless the facts have them. */
void admission_note_unknown(Lint *lint);

/* The request that creates or updates `object`. */
Admission admission_of(Lint *lint, const Object *object);
/* The request that creates one of the pods of a workload. */
Admission admission_of_pods(Lint *lint, const Object *workload);

/* `match` is a webhook, or a policy's matchConstraints, or a binding's matchResources. Its rules,
 * exclusions, matchPolicy and both selectors count; matchConditions are the caller's. */
Truth admission_matches_webhook(const Admission *request, const Node *webhook);
Truth admission_matches_resources(const Admission *request, const Node *match);

/* A MutatingWebhookConfiguration of the cluster that may change the object, or NULL. */
const Object *admission_find_mutator(const Lint *lint, const Admission *request);

#endif
