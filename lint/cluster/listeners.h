/* The ports that a pod's known components open, by their flags and the packs' defaults. */
#ifndef PREFLIGHT_LINT_CLUSTER_LISTENERS_H
#define PREFLIGHT_LINT_CLUSTER_LISTENERS_H

#include "lint/cluster/survey.h"

typedef struct {
    const Part *part;
    unsigned port;
    Str address; /* empty for all of them */
    Str flag;    /* that sets it; may be empty */
} Listener;

typedef VEC(Listener) Listeners;

Listeners workload_listeners(Arena *a, const Workload *workload);

#endif
