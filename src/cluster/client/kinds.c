/* A kind is here because a check reads it, or because charts make it and it can belong to another
 * release. */
#include "cluster/client/kinds.h"

#define RBAC "rbac.authorization.k8s.io/v1"
#define ADMISSION "admissionregistration.k8s.io/v1"
#define WEBHOOK_FIELDS                                                                  \
    "webhooks.name webhooks.rules webhooks.failurePolicy webhooks.matchPolicy "         \
    "webhooks.namespaceSelector webhooks.objectSelector webhooks.matchConditions.name " \
    "webhooks.clientConfig.service"

/* clang-format off */
static const SnapshotKind builtin_kinds[] = {
    {"v1", "Node", "nodes", false,
     "spec.taints spec.unschedulable spec.providerID spec.podCIDR spec.podCIDRs "
     "status.allocatable status.conditions.type "
     "status.conditions.status status.nodeInfo.architecture status.nodeInfo.operatingSystem "
     "status.nodeInfo.osImage status.nodeInfo.kernelVersion status.nodeInfo.kubeletVersion "
     "status.nodeInfo.containerRuntimeVersion"},
    {"v1", "Namespace", "namespaces", false, "status.phase"},
    {"apiextensions.k8s.io/v1", "CustomResourceDefinition", "customresourcedefinitions", false,
     "spec.group spec.names spec.scope spec.versions spec.preserveUnknownFields "
     "status.storedVersions"},
    {"apiregistration.k8s.io/v1", "APIService", "apiservices", false,
     "spec.group spec.version spec.service"},
    {"node.k8s.io/v1", "RuntimeClass", "runtimeclasses", false, "handler scheduling overhead"},
    {"scheduling.k8s.io/v1", "PriorityClass", "priorityclasses", false, "value preemptionPolicy"},
    {"storage.k8s.io/v1", "StorageClass", "storageclasses", false,
     "provisioner parameters reclaimPolicy volumeBindingMode"},
    {"storage.k8s.io/v1", "CSIDriver", "csidrivers", false, "spec"},
    {"v1", "PersistentVolume", "persistentvolumes", false, "spec.storageClassName status.phase"},
    {"networking.k8s.io/v1", "IngressClass", "ingressclasses", false, "spec.controller"},
    {"networking.k8s.io/v1", "ServiceCIDR", "servicecidrs", false, "spec.cidrs"},
    {RBAC, "ClusterRole", "clusterroles", false, "rules aggregationRule", "rules"},
    {RBAC, "ClusterRoleBinding", "clusterrolebindings", false, "roleRef subjects", "subjects"},
    {ADMISSION, "MutatingWebhookConfiguration", "mutatingwebhookconfigurations", false,
     WEBHOOK_FIELDS, "webhooks"},
    {ADMISSION, "ValidatingWebhookConfiguration", "validatingwebhookconfigurations", false,
     WEBHOOK_FIELDS, "webhooks"},
    {ADMISSION, "ValidatingAdmissionPolicy", "validatingadmissionpolicies", false, "spec"},
    {ADMISSION, "ValidatingAdmissionPolicyBinding", "validatingadmissionpolicybindings", false, "spec"},

    {"apps/v1", "DaemonSet", "daemonsets", true, "spec status"},
    {"apps/v1", "Deployment", "deployments", true, "spec status"},
    {"apps/v1", "StatefulSet", "statefulsets", true, "spec status"},
    {"batch/v1", "Job", "jobs", true, "spec status"},
    {"batch/v1", "CronJob", "cronjobs", true, "spec"},
    {"v1", "Pod", "pods", true,
     "spec.nodeName spec.hostNetwork spec.containers.name spec.containers.ports status.phase"},
    {"v1", "Event", "events", true,
     "type reason message involvedObject.kind involvedObject.name involvedObject.uid",
     .query = "fieldSelector=type%3DWarning"},
    {"v1", "Service", "services", true, "spec"},
    {"v1", "PersistentVolumeClaim", "persistentvolumeclaims", true, "spec status.capacity"},
    {"v1", "ResourceQuota", "resourcequotas", true, "spec status.used"},
    {"v1", "LimitRange", "limitranges", true, "spec"},
    {"v1", "ServiceAccount", "serviceaccounts", true, ""},
    {"v1", "ConfigMap", "configmaps", true, "", .has_keys = true},
    {"v1", "Secret", "secrets", true, ""},
    {RBAC, "Role", "roles", true, "rules", "rules"},
    {RBAC, "RoleBinding", "rolebindings", true, "roleRef subjects", "subjects"},
    {"networking.k8s.io/v1", "Ingress", "ingresses", true, ""},
    {"networking.k8s.io/v1", "NetworkPolicy", "networkpolicies", true, ""},
    {"autoscaling/v2", "HorizontalPodAutoscaler", "horizontalpodautoscalers", true, "spec.scaleTargetRef"},
    {"policy/v1", "PodDisruptionBudget", "poddisruptionbudgets", true, ""},
};
/* clang-format on */

SnapshotKinds snapshot_kinds(Arena *a, const Packs *packs)
{
    SnapshotKinds kinds = {0};
    for (size_t i = 0; i < COUNT(builtin_kinds); i++)
        VEC_PUSH(a, &kinds, builtin_kinds[i]);
    PackList list = packs_with(a, packs, "snapshot");
    VEC_EACH (pack, &list) {
        VEC_EACH (kind, &(*pack)->snapshot) {
            Str fields = str_join(a, kind->fields.items, kind->fields.len, S(" "));
            VEC_PUSH(a, &kinds,
                     (SnapshotKind){str_cstr(a, kind->api_version), str_cstr(a, kind->kind),
                                    str_cstr(a, kind->plural), kind->namespaced,
                                    str_cstr(a, fields)});
        }
    }
    return kinds;
}
