/* What a snapshot keeps of pods that are not running, and of warnings. */
#ifndef PREFLIGHT_CLUSTER_CLIENT_TROUBLES_H
#define PREFLIGHT_CLUSTER_CLIENT_TROUBLES_H

#include "syntax/json/read.h"

/* See extract_object. They are kept in place of a running pod's few fields. */
extern const char whole_pod_fields[];

/* It is neither ready nor finished, or it has no controller to stand for it. */
bool is_pod_kept_whole(const cJSON *pod);
/* A warning about a pod, a workload or a claim. */
bool is_event_kept(const cJSON *event);

#endif
