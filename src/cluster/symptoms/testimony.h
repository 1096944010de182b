/* What Kubernetes says of one pod, or of a workload that lacks pods, as lines of text. */
#ifndef PREFLIGHT_CLUSTER_SYMPTOMS_TESTIMONY_H
#define PREFLIGHT_CLUSTER_SYMPTOMS_TESTIMONY_H

#include "base/core/buf.h"
#include "cluster/symptoms/health.h"
#include "diag/secrets/said.h"

typedef struct {
    const char *source; /* "the kubelet", "its log" */
    Speaker speaker;
    size_t start, end; /* in the text */
} Statement;

typedef struct {
    Buf text; /* unmasked */
    VEC(Statement) statements;
    const Container *container; /* the one at fault; may be NULL */
    bool is_failure;            /* something was tried and failed; it is not merely slow */
    bool has_log;               /* the container has run */
    bool log_is_previous;       /* and now waits to run again */
} Testimony;

Testimony testimony_of_pod(Arena *a, const Health *health, const Object *pod);
Testimony testimony_of_workload(Arena *a, const Health *health, const Object *workload);
/* One statement for each line. */
void testimony_add_log(Testimony *testimony, Str log);
/* The statement that holds this byte of the text, or NULL. */
const Statement *testimony_statement_at(const Testimony *testimony, size_t offset);

#endif
