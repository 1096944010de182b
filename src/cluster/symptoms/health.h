/* Which workloads are not running, going by their status, their pods and their events. */
#ifndef PREFLIGHT_CLUSTER_SYMPTOMS_HEALTH_H
#define PREFLIGHT_CLUSTER_SYMPTOMS_HEALTH_H

#include "kube/object.h"

/* A workload, or a pod that no known workload owns. */
typedef struct {
    const Object *object;
    Objects down; /* its pods that should be ready and are not */
    /* By its controller's count; both are 0 for a pod, a Job and a status that is not there. */
    int64_t wanted, ready;
    bool has_failed; /* a Job that gave up */
} Patient;

typedef struct {
    VEC(Patient) patients; /* those that are not running, in the order given */
    size_t unreported;     /* workloads that have no status yet */
    Map events;            /* private: see health_events */
} Health;

Health health_of(Arena *a, const Objects *objects);

/* The warnings about an object. Those of a Deployment include its ReplicaSets'. Never NULL. */
const Objects *health_events(Arena *a, const Health *health, Str kind, Str namespace, Str name);

/* "namespace/Kind/name" of an object, of what owns it, and of what an event is about. A Deployment
 * stands for its ReplicaSets. */
Str health_key(Arena *a, const Object *object);
Str health_owner_key(Arena *a, const Object *object);
Str health_event_key(Arena *a, const Object *event);

/* The condition of this type in an object's status, if it has that `status`; else NULL. */
const Node *health_condition(const Object *object, const char *type, const char *status);

#endif
