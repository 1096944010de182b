/* The rows. tests/oracle holds those that are marked as renamed against Kustomize. */
#include "kube/references.h"

#define ADMISSION "admissionregistration.k8s.io"
#define RBAC "rbac.authorization.k8s.io"

// clang-format off
#define ANY_POD {NULL, NULL}
#define POD {"", "Pod"}
#define ACCOUNT {"", "ServiceAccount"}
#define CLAIM {"", "PersistentVolumeClaim"}
#define CONFIG_MAP {"", "ConfigMap"}
#define SECRET {"", "Secret"}
#define SERVICE {"", "Service"}
#define VOLUME {"", "PersistentVolume"}
#define AUTOSCALER {"autoscaling", "HorizontalPodAutoscaler"}
#define INGRESS {"networking.k8s.io", "Ingress"}
#define STATEFUL_SET {"apps", "StatefulSet"}
#define STORAGE_CLASS {"storage.k8s.io", "StorageClass"}
#define ROLE {RBAC, "Role"}
#define CLUSTER_ROLE {RBAC, "ClusterRole"}
#define ROLE_BINDING {RBAC, "RoleBinding"}
#define CLUSTER_ROLE_BINDING {RBAC, "ClusterRoleBinding"}
// clang-format on

enum {
    DATA_USERS = IN_POD | IN_WORKLOADS | IN_POD_TEMPLATE | IN_REPLICA_SET,
    RUNNERS = IN_POD | IN_WORKLOADS | IN_REPLICATION_CONTROLLER,
};

const ReferenceRow reference_rows[] = {
    /* Pods. */
    {ANY_POD, "containers/env/valueFrom/configMapKeyRef", "name", CONFIG_MAP, .renaming = RENAMED,
     .renamed_in = DATA_USERS},
    {ANY_POD, "containers/env/valueFrom/configMapKeyRef", "key", CONFIG_MAP, REFERS_BY_KEY},
    {ANY_POD, "containers/env/valueFrom/secretKeyRef", "name", SECRET, .renaming = RENAMED,
     .renamed_in = DATA_USERS},
    {ANY_POD, "containers/env/valueFrom/secretKeyRef", "key", SECRET, REFERS_BY_KEY},
    {ANY_POD, "containers/envFrom/configMapRef", "name", CONFIG_MAP, .renaming = RENAMED,
     .renamed_in = DATA_USERS},
    {ANY_POD, "containers/envFrom/secretRef", "name", SECRET, .renaming = RENAMED,
     .renamed_in = DATA_USERS},
    {ANY_POD, "initContainers/env/valueFrom/configMapKeyRef", "name", CONFIG_MAP,
     .renaming = RENAMED, .renamed_in = DATA_USERS},
    {ANY_POD, "initContainers/env/valueFrom/configMapKeyRef", "key", CONFIG_MAP, REFERS_BY_KEY},
    {ANY_POD, "initContainers/env/valueFrom/secretKeyRef", "name", SECRET, .renaming = RENAMED,
     .renamed_in = DATA_USERS},
    {ANY_POD, "initContainers/env/valueFrom/secretKeyRef", "key", SECRET, REFERS_BY_KEY},
    {ANY_POD, "initContainers/envFrom/configMapRef", "name", CONFIG_MAP, .renaming = RENAMED,
     .renamed_in = DATA_USERS},
    {ANY_POD, "initContainers/envFrom/secretRef", "name", SECRET, .renaming = RENAMED,
     .renamed_in = DATA_USERS},
    {ANY_POD, "volumes/configMap", "name", CONFIG_MAP, .renaming = RENAMED,
     .renamed_in = DATA_USERS},
    {ANY_POD, "volumes/secret", "secretName", SECRET, .renaming = RENAMED,
     .renamed_in = DATA_USERS},
    {ANY_POD, "volumes/projected/sources/configMap", "name", CONFIG_MAP, .renaming = RENAMED,
     .renamed_in = DATA_USERS},
    {ANY_POD, "volumes/projected/sources/secret", "name", SECRET, .renaming = RENAMED,
     .renamed_in = DATA_USERS},
    {ANY_POD, "imagePullSecrets", "name", SECRET, .renaming = RENAMED, .renamed_in = DATA_USERS},
    {ANY_POD, "volumes/persistentVolumeClaim", "claimName", CLAIM, .renaming = RENAMED,
     .renamed_in = RUNNERS},
    {ANY_POD, "volumes/ephemeral/volumeClaimTemplate/spec", "storageClassName", STORAGE_CLASS},
    {ANY_POD, "", "serviceAccountName", ACCOUNT, .renaming = RENAMED, .renamed_in = RUNNERS},
    {ANY_POD, "", "serviceAccount", ACCOUNT},
    {ANY_POD,
     "",
     "priorityClassName",
     {"scheduling.k8s.io", "PriorityClass"},
     .renaming = RENAMED,
     .renamed_in = RUNNERS},
    {ANY_POD, "", "runtimeClassName", {"node.k8s.io", "RuntimeClass"}},
    {{"serving.knative.dev", "Service"},
     "spec/template/spec/containers/env/valueFrom/secretKeyRef",
     "name",
     SECRET,
     .renaming = RENAMED},

    /* Workloads, and what selects or scales them. */
    {STATEFUL_SET, "spec", "serviceName", SERVICE, .renaming = RENAMED},
    {AUTOSCALER,
     "spec/scaleTargetRef",
     "name",
     {"apps", "Deployment"},
     .renaming = RENAMED,
     .has_kind = true},
    {AUTOSCALER, "spec/scaleTargetRef", "name", STATEFUL_SET, .renaming = RENAMED,
     .has_kind = true},
    {AUTOSCALER,
     "spec/scaleTargetRef",
     "name",
     {"apps", "ReplicaSet"},
     .renaming = RENAMED,
     .has_kind = true},
    {AUTOSCALER,
     "spec/scaleTargetRef",
     "name",
     {"", "ReplicationController"},
     .renaming = RENAMED,
     .has_kind = true},
    {SERVICE, "spec", "selector", POD, REFERS_BY_SELECTOR},
    {SERVICE, "spec/ports", "targetPort", POD, REFERS_BY_PORT},
    {{"policy", "PodDisruptionBudget"}, "spec", "selector", POD, REFERS_BY_SELECTOR},

    /* Ingresses. */
    {INGRESS, "spec/rules/http/paths/backend/service", "name", SERVICE, .renaming = RENAMED},
    {INGRESS, "spec/rules/http/paths/backend/service", "port", SERVICE, REFERS_BY_PORT},
    {INGRESS, "spec/defaultBackend/service", "name", SERVICE, .renaming = RENAMED},
    {INGRESS, "spec/defaultBackend/service", "port", SERVICE, REFERS_BY_PORT},
    {INGRESS, "spec/rules/http/paths/backend", "serviceName", SERVICE, .renaming = RENAMED},
    {INGRESS, "spec/backend", "serviceName", SERVICE, .renaming = RENAMED},
    {INGRESS, "spec/tls", "secretName", SECRET, .renaming = RENAMED},
    {INGRESS, "spec", "ingressClassName", {"networking.k8s.io", "IngressClass"}},
    {INGRESS, "metadata/annotations", "ingress.kubernetes.io/auth-secret", SECRET,
     .renaming = RENAMED, .is_loose = true},
    {INGRESS, "metadata/annotations", "nginx.ingress.kubernetes.io/auth-secret", SECRET,
     .renaming = RENAMED, .is_loose = true},
    {INGRESS, "metadata/annotations", "nginx.ingress.kubernetes.io/auth-tls-secret", SECRET,
     .renaming = RENAMED, .is_loose = true},
    {INGRESS, "metadata/annotations", "nginx.ingress.kubernetes.io/fastcgi-params-configmap",
     CONFIG_MAP, .renaming = RENAMED, .is_loose = true},

    /* Access. */
    {ROLE_BINDING, "roleRef", "name", ROLE, .renaming = RENAMED, .has_kind = true},
    {ROLE_BINDING, "roleRef", "name", CLUSTER_ROLE, .renaming = RENAMED, .has_kind = true},
    {ROLE_BINDING, "subjects", "name", ACCOUNT, .renaming = RENAMED_WITH_NAMESPACE,
     .has_kind = true},
    {CLUSTER_ROLE_BINDING, "roleRef", "name", CLUSTER_ROLE, .renaming = RENAMED, .has_kind = true},
    {CLUSTER_ROLE_BINDING, "subjects", "name", ACCOUNT, .renaming = RENAMED_WITH_NAMESPACE,
     .has_kind = true},
    {ROLE, "rules", "resourceNames", CONFIG_MAP, .renaming = RENAMED, .is_loose = true},
    {ROLE, "rules", "resourceNames", SECRET, .renaming = RENAMED, .is_loose = true},
    {CLUSTER_ROLE, "rules", "resourceNames", CONFIG_MAP, .renaming = RENAMED, .is_loose = true},
    {CLUSTER_ROLE, "rules", "resourceNames", SECRET, .renaming = RENAMED, .is_loose = true},
    {CLUSTER_ROLE, "rules", "resourceNames", VOLUME, .renaming = RENAMED, .is_loose = true},
    {ACCOUNT, "imagePullSecrets", "name", SECRET, .renaming = RENAMED},

    /* Storage. */
    {CLAIM, "spec", "volumeName", VOLUME, .renaming = RENAMED},
    {CLAIM, "spec", "storageClassName", STORAGE_CLASS, .renaming = RENAMED},
    {STATEFUL_SET, "spec/volumeClaimTemplates/spec", "storageClassName", STORAGE_CLASS,
     .renaming = RENAMED},
    {VOLUME, "spec", "storageClassName", STORAGE_CLASS, .renaming = RENAMED, .is_loose = true},
    {VOLUME, "spec/azureFile", "secretName", SECRET, .renaming = RENAMED, .is_loose = true},
    {STORAGE_CLASS, "parameters", "secretName", SECRET, .renaming = RENAMED, .is_loose = true},
    {STORAGE_CLASS, "parameters", "adminSecretName", SECRET, .renaming = RENAMED, .is_loose = true},
    {STORAGE_CLASS, "parameters", "userSecretName", SECRET, .renaming = RENAMED, .is_loose = true},
    {STORAGE_CLASS, "parameters", "secretRef", SECRET, .renaming = RENAMED, .is_loose = true},

    /* What extends the API server. */
    {{ADMISSION, "MutatingWebhookConfiguration"},
     "webhooks/clientConfig/service",
     "name",
     SERVICE,
     .renaming = RENAMED_WITH_NAMESPACE},
    {{ADMISSION, "MutatingWebhookConfiguration"},
     "webhooks/clientConfig/service",
     "port",
     SERVICE,
     REFERS_BY_PORT},
    {{ADMISSION, "ValidatingWebhookConfiguration"},
     "webhooks/clientConfig/service",
     "name",
     SERVICE,
     .renaming = RENAMED_WITH_NAMESPACE},
    {{ADMISSION, "ValidatingWebhookConfiguration"},
     "webhooks/clientConfig/service",
     "port",
     SERVICE,
     REFERS_BY_PORT},
    {{ADMISSION, "ValidatingAdmissionPolicyBinding"},
     "spec",
     "policyName",
     {ADMISSION, "ValidatingAdmissionPolicy"},
     .renaming = RENAMED},
    {{"apiregistration.k8s.io", "APIService"},
     "spec/service",
     "name",
     SERVICE,
     .renaming = RENAMED},
    {{"apiextensions.k8s.io", "CustomResourceDefinition"},
     "spec/conversion/webhook/clientConfig/service",
     "name",
     SERVICE},
    {{"", "Node"},
     "spec/configSource/configMap",
     "name",
     CONFIG_MAP,
     .renaming = RENAMED_WITH_NAMESPACE},
};

const size_t reference_row_count = COUNT(reference_rows);
