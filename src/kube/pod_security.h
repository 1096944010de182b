/* The Pod Security Standards, as the admission plugin applies each version of them. */
#ifndef PREFLIGHT_KUBE_POD_SECURITY_H
#define PREFLIGHT_KUBE_POD_SECURITY_H

#include "kube/object.h"

typedef enum { LEVEL_PRIVILEGED, LEVEL_BASELINE, LEVEL_RESTRICTED } SecurityLevel;

typedef struct {
    Span at;
    const char *what;    /* to follow "forbids": "hostPath volumes" */
    SecurityLevel level; /* the lowest that forbids it */
    bool by_omission;    /* something must be set and is not */
} Violation;

typedef VEC(Violation) Violations;

/* As the plugin reads a label: what it does not know is `restricted`. */
SecurityLevel security_level_parse(Str name);
const char *security_level_name(SecurityLevel level);

/* What the pod does that `level`, as of Kubernetes 1.`minor`, forbids. */
Violations pod_security_violations(Arena *a, const Pod *pod, SecurityLevel level, int minor);

#endif
