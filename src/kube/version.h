/* Kubernetes versions. Only the minor number matters to the tables, so that is what is passed. */
#ifndef PREFLIGHT_KUBE_VERSION_H
#define PREFLIGHT_KUBE_VERSION_H

#include "base/core/str.h"

enum {
    KUBE_NEWEST_MINOR = 34,        /* the newest whose API server the tables come from */
    KUBE_NEWEST_LISTED_MINOR = 35, /* the newest whose kinds and fields they list, from a client */
    KUBE_NEVER = 255,              /* in place of a minor: later than any target */
};

#define KUBE_NEWEST_VERSION "v1.34.0"

/* Reads "1.31", "v1.31.3" or "v1.31.3-eks-1a2b+x". False unless the major version is 1. */
bool kube_version_minor(Str text, int *minor);

#endif
