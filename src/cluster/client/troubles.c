/* A ready pod and a normal event tell nothing about a failure, and a cluster has many. */
#include "cluster/client/troubles.h"

#define STATUS_FIELDS(list)                                                                       \
    " " list ".name " list ".ready " list ".state.waiting " list ".state.running.startedAt " list \
    ".state.terminated.reason " list ".state.terminated.exitCode " list                           \
    ".state.terminated.message " list ".lastState.terminated.reason " list                        \
    ".lastState.terminated.exitCode " list ".lastState.terminated.message"

const char whole_pod_fields[] =
    "spec status.phase status.reason status.message status.conditions.type "
    "status.conditions.status status.conditions.reason status.conditions.message" STATUS_FIELDS(
        "status.initContainerStatuses") STATUS_FIELDS("status.containerStatuses");

bool is_pod_kept_whole(const cJSON *pod)
{
    const cJSON *status = cJSON_GetObjectItem(pod, "status");
    if (str_is(json_read_text(status, "phase"), "Succeeded"))
        return false;
    if (!cJSON_GetObjectItem(cJSON_GetObjectItem(pod, "metadata"), "ownerReferences"))
        return true;
    JSON_EACH (condition, cJSON_GetObjectItem(status, "conditions"))
        if (str_is(json_read_text(condition, "type"), "Ready"))
            return !str_is(json_read_text(condition, "status"), "True");
    return true;
}

bool is_event_kept(const cJSON *event)
{
    Str kind = json_read_text(cJSON_GetObjectItem(event, "involvedObject"), "kind");
    return str_is(json_read_text(event, "type"), "Warning") &&
           STR_IN(kind, "Pod", "DaemonSet", "Deployment", "ReplicaSet", "StatefulSet", "Job",
                  "PersistentVolumeClaim");
}
