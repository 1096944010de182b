/* The rows. tests/oracle holds those that are marked as renamed against Kustomize. */
#include "kube/references.h"

#define ADMISSION "admissionregistration.k8s.io"
#define RBAC "rbac.authorization.k8s.io"
#define CERTIFICATES "cert-manager.io"
#define GATEWAYS "gateway.networking.k8s.io"
#define MONITORING "monitoring.coreos.com"

#define REFUSED .outcome = "its pods will be refused"
#define STUCK .outcome = "its pods cannot start"
#define PENDING .outcome = "the claim will stay Pending"
#define UNSERVED .outcome = "its requests get no answer"
#define UNSCALED .outcome = "it scales nothing"
#define UNGRANTED .outcome = "it grants nothing"
#define UNSCRAPED .outcome = "nothing is scraped"
#define UNISSUED .outcome = "it is never issued"

/* clang-format off */
#define ANY_POD {NULL, NULL}
#define POD {"", "Pod"}
#define ACCOUNT {"", "ServiceAccount"}
#define CLAIM {"", "PersistentVolumeClaim"}
#define CONFIG_MAP {"", "ConfigMap"}
#define SECRET {"", "Secret"}
#define SERVICE {"", "Service"}
#define VOLUME {"", "PersistentVolume"}
#define INGRESS {"networking.k8s.io", "Ingress"}
#define DEPLOYMENT {"apps", "Deployment"}
#define STATEFUL_SET {"apps", "StatefulSet"}
#define STORAGE_CLASS {"storage.k8s.io", "StorageClass"}
#define ROLE {RBAC, "Role"}
#define CLUSTER_ROLE {RBAC, "ClusterRole"}
#define ROLE_BINDING {RBAC, "RoleBinding"}
#define CLUSTER_ROLE_BINDING {RBAC, "ClusterRoleBinding"}
#define CERTIFICATE {CERTIFICATES, "Certificate"}

enum {
    DATA_USERS = IN_POD | IN_WORKLOADS | IN_POD_TEMPLATE | IN_REPLICA_SET,
    RUNNERS = IN_POD | IN_WORKLOADS | IN_REPLICATION_CONTROLLER,
};

#define DATA .renaming = RENAMED, .renamed_in = DATA_USERS
#define RUNNING .renaming = RENAMED, .renamed_in = RUNNERS

#define CONTAINER_ROWS(list) \
    {ANY_POD, list "/env/valueFrom/configMapKeyRef", "name", CONFIG_MAP, DATA, STUCK}, \
    {ANY_POD, list "/env/valueFrom/configMapKeyRef", "key", CONFIG_MAP, REFERS_BY_KEY, STUCK}, \
    {ANY_POD, list "/env/valueFrom/secretKeyRef", "name", SECRET, DATA, STUCK}, \
    {ANY_POD, list "/env/valueFrom/secretKeyRef", "key", SECRET, REFERS_BY_KEY, STUCK}, \
    {ANY_POD, list "/envFrom/configMapRef", "name", CONFIG_MAP, DATA, STUCK}, \
    {ANY_POD, list "/envFrom/secretRef", "name", SECRET, DATA, STUCK}

#define DATA_VOLUME_ROWS(holder, field, kind) \
    {ANY_POD, holder, field, {"", kind}, DATA, STUCK}, \
    {ANY_POD, holder, "items", {"", kind}, REFERS_BY_KEY, .named_by = field, STUCK}

#define AUTOSCALER_ROW(group, kind) \
    {{"autoscaling", "HorizontalPodAutoscaler"}, "spec/scaleTargetRef", "name", {group, kind}, \
     .renaming = RENAMED, .has_kind = true, .is_scaling = true, UNSCALED}

#define SIZER_ROW(kind) \
    {{"autoscaling.k8s.io", "VerticalPodAutoscaler"}, "spec/targetRef", "name", {"apps", kind}, \
     .has_kind = true, UNSCALED}

#define BACKEND_ROWS(holder, name, port) \
    {INGRESS, holder, name, SERVICE, .renaming = RENAMED, UNSERVED}, \
    {INGRESS, holder, port, SERVICE, REFERS_BY_PORT, .named_by = name, UNSERVED}

#define ROUTE_ROWS(kind) \
    {{GATEWAYS, kind}, "spec/rules/backendRefs", "name", SERVICE, \
     .has_kind = true, .is_usual_kind = true, .has_namespace = true, UNSERVED}, \
    {{GATEWAYS, kind}, "spec/rules/backendRefs", "port", SERVICE, REFERS_BY_PORT, \
     .has_kind = true, .is_usual_kind = true, .has_namespace = true, UNSERVED}

#define CALLBACK_ROWS(group, kind, holder, how) \
    {{group, kind}, holder, "name", SERVICE, .renaming = (how), .has_namespace = true, \
     .outcome = "the API server's calls to it fail"}, \
    {{group, kind}, holder, "port", SERVICE, REFERS_BY_PORT, .has_namespace = true, \
     .usual_port = "443", .outcome = "the API server's calls to it fail"}

const ReferenceRow reference_rows[] = {
    /* Pods. */
    CONTAINER_ROWS("containers"),
    CONTAINER_ROWS("initContainers"),
    DATA_VOLUME_ROWS("volumes/configMap", "name", "ConfigMap"),
    DATA_VOLUME_ROWS("volumes/secret", "secretName", "Secret"),
    DATA_VOLUME_ROWS("volumes/projected/sources/configMap", "name", "ConfigMap"),
    DATA_VOLUME_ROWS("volumes/projected/sources/secret", "name", "Secret"),
    {ANY_POD, "imagePullSecrets", "name", SECRET, DATA, .is_harmless = true,
     .outcome = "a private image cannot be pulled"},
    {ANY_POD, "volumes/persistentVolumeClaim", "claimName", CLAIM, RUNNING,
     .outcome = "its pods will stay Pending"},
    {ANY_POD, "volumes/ephemeral/volumeClaimTemplate/spec", "storageClassName", STORAGE_CLASS, PENDING},
    {ANY_POD, "", "serviceAccountName", ACCOUNT, RUNNING, REFUSED},
    {ANY_POD, "", "serviceAccount", ACCOUNT, REFUSED},
    {ANY_POD, "", "priorityClassName", {"scheduling.k8s.io", "PriorityClass"}, RUNNING, REFUSED},
    {ANY_POD, "", "runtimeClassName", {"node.k8s.io", "RuntimeClass"}, REFUSED},
    {{"serving.knative.dev", "Service"}, "spec/template/spec/containers/env/valueFrom/secretKeyRef",
     "name", SECRET, .renaming = RENAMED},

    /* What scales workloads. */
    AUTOSCALER_ROW("apps", "Deployment"),
    AUTOSCALER_ROW("apps", "StatefulSet"),
    AUTOSCALER_ROW("apps", "ReplicaSet"),
    AUTOSCALER_ROW("", "ReplicationController"),
    SIZER_ROW("DaemonSet"),
    SIZER_ROW("Deployment"),
    SIZER_ROW("StatefulSet"),
    {{"keda.sh", "ScaledObject"}, "spec/scaleTargetRef", "name", DEPLOYMENT,
     .has_kind = true, .is_usual_kind = true, .is_scaling = true, UNSCALED},
    {{"keda.sh", "ScaledObject"}, "spec/scaleTargetRef", "name", STATEFUL_SET,
     .has_kind = true, .is_scaling = true, UNSCALED},

    /* What selects. An object's selector comes before the ports that depend on it. */
    {STATEFUL_SET, "spec", "serviceName", SERVICE, .renaming = RENAMED},
    {SERVICE, "spec", "selector", POD, REFERS_BY_LABELS, UNSERVED},
    {SERVICE, "spec/ports", "targetPort", POD, REFERS_BY_SELECTED_PORT, UNSERVED},
    {{"policy", "PodDisruptionBudget"}, "spec", "selector", POD, REFERS_BY_SELECTOR,
     .is_harmless = true, .outcome = "it protects nothing"},
    {{"networking.k8s.io", "NetworkPolicy"}, "spec", "podSelector", POD, REFERS_BY_SELECTOR,
     .is_harmless = true, .outcome = "its rules apply to nothing"},
    {{"networking.k8s.io", "NetworkPolicy"}, "spec/ingress/ports", "port", POD, REFERS_BY_SELECTED_PORT, UNSERVED},
    {{MONITORING, "ServiceMonitor"}, "spec", "selector", SERVICE, REFERS_BY_SELECTOR, UNSCRAPED},
    {{MONITORING, "ServiceMonitor"}, "spec/endpoints", "port", SERVICE, REFERS_BY_SELECTED_PORT, UNSCRAPED},
    {{MONITORING, "PodMonitor"}, "spec", "selector", POD, REFERS_BY_SELECTOR, UNSCRAPED},
    {{MONITORING, "PodMonitor"}, "spec/podMetricsEndpoints", "port", POD, REFERS_BY_SELECTED_PORT, UNSCRAPED},

    /* Ingresses and routes. */
    BACKEND_ROWS("spec/rules/http/paths/backend/service", "name", "port"),
    BACKEND_ROWS("spec/defaultBackend/service", "name", "port"),
    BACKEND_ROWS("spec/rules/http/paths/backend", "serviceName", "servicePort"),
    BACKEND_ROWS("spec/backend", "serviceName", "servicePort"),
    {INGRESS, "spec/tls", "secretName", SECRET, .renaming = RENAMED},
    {INGRESS, "metadata/annotations", "ingress.kubernetes.io/auth-secret", SECRET, .renaming = RENAMED},
    {INGRESS, "metadata/annotations", "nginx.ingress.kubernetes.io/auth-secret", SECRET, .renaming = RENAMED},
    {INGRESS, "metadata/annotations", "nginx.ingress.kubernetes.io/auth-tls-secret", SECRET, .renaming = RENAMED},
    {INGRESS, "metadata/annotations", "nginx.ingress.kubernetes.io/fastcgi-params-configmap", CONFIG_MAP,
     .renaming = RENAMED},
    ROUTE_ROWS("HTTPRoute"),
    ROUTE_ROWS("GRPCRoute"),
    ROUTE_ROWS("TLSRoute"),
    ROUTE_ROWS("TCPRoute"),
    ROUTE_ROWS("UDPRoute"),
    {{"route.openshift.io", "Route"}, "spec/to", "name", SERVICE,
     .has_kind = true, .is_usual_kind = true, UNSERVED},

    /* Certificates. */
    {CERTIFICATE, "spec/issuerRef", "name", {CERTIFICATES, "Issuer"},
     .has_kind = true, .is_usual_kind = true, UNISSUED},
    {CERTIFICATE, "spec/issuerRef", "name", {CERTIFICATES, "ClusterIssuer"}, .has_kind = true, UNISSUED},
    {CERTIFICATE, "spec", "secretName", SECRET, .is_making = true},

    /* Access. */
    {ROLE_BINDING, "roleRef", "name", ROLE, .renaming = RENAMED, .has_kind = true, UNGRANTED},
    {ROLE_BINDING, "roleRef", "name", CLUSTER_ROLE, .renaming = RENAMED, .has_kind = true, UNGRANTED},
    {ROLE_BINDING, "subjects", "name", ACCOUNT, .renaming = RENAMED_WITH_NAMESPACE, .has_kind = true,
     .has_namespace = true, .is_harmless = true, .outcome = "no pod gets these rights"},
    {CLUSTER_ROLE_BINDING, "roleRef", "name", CLUSTER_ROLE, .renaming = RENAMED, .has_kind = true, UNGRANTED},
    {CLUSTER_ROLE_BINDING, "subjects", "name", ACCOUNT, .renaming = RENAMED_WITH_NAMESPACE, .has_kind = true,
     .has_namespace = true, .is_harmless = true, .outcome = "no pod gets these rights"},
    {ROLE, "rules", "resourceNames", CONFIG_MAP, .renaming = RENAMED},
    {ROLE, "rules", "resourceNames", SECRET, .renaming = RENAMED},
    {CLUSTER_ROLE, "rules", "resourceNames", CONFIG_MAP, .renaming = RENAMED},
    {CLUSTER_ROLE, "rules", "resourceNames", SECRET, .renaming = RENAMED},
    {CLUSTER_ROLE, "rules", "resourceNames", VOLUME, .renaming = RENAMED},
    {ACCOUNT, "imagePullSecrets", "name", SECRET, .renaming = RENAMED},

    /* Storage. */
    {CLAIM, "spec", "volumeName", VOLUME, .renaming = RENAMED},
    {CLAIM, "spec", "storageClassName", STORAGE_CLASS, .renaming = RENAMED, PENDING},
    {STATEFUL_SET, "spec/volumeClaimTemplates/spec", "storageClassName", STORAGE_CLASS,
     .renaming = RENAMED, PENDING},
    {VOLUME, "spec", "storageClassName", STORAGE_CLASS, .renaming = RENAMED},
    {VOLUME, "spec/azureFile", "secretName", SECRET, .renaming = RENAMED},
    {STORAGE_CLASS, "parameters", "secretName", SECRET, .renaming = RENAMED},
    {STORAGE_CLASS, "parameters", "adminSecretName", SECRET, .renaming = RENAMED},
    {STORAGE_CLASS, "parameters", "userSecretName", SECRET, .renaming = RENAMED},
    {STORAGE_CLASS, "parameters", "secretRef", SECRET, .renaming = RENAMED},

    /* What extends the API server. */
    CALLBACK_ROWS(ADMISSION, "MutatingWebhookConfiguration", "webhooks/clientConfig/service",
                  RENAMED_WITH_NAMESPACE),
    CALLBACK_ROWS(ADMISSION, "ValidatingWebhookConfiguration", "webhooks/clientConfig/service",
                  RENAMED_WITH_NAMESPACE),
    CALLBACK_ROWS("apiregistration.k8s.io", "APIService", "spec/service", RENAMED),
    CALLBACK_ROWS("apiextensions.k8s.io", "CustomResourceDefinition",
                  "spec/conversion/webhook/clientConfig/service", NOT_RENAMED),
    CALLBACK_ROWS("apiextensions.k8s.io", "CustomResourceDefinition",
                  "spec/conversion/webhookClientConfig/service", NOT_RENAMED),
    {{ADMISSION, "ValidatingAdmissionPolicyBinding"}, "spec", "policyName",
     {ADMISSION, "ValidatingAdmissionPolicy"}, .renaming = RENAMED},
    {{"", "Node"}, "spec/configSource/configMap", "name", CONFIG_MAP, .renaming = RENAMED_WITH_NAMESPACE},
};
/* clang-format on */

const size_t reference_row_count = COUNT(reference_rows);

bool kind_makes_nothing(Str group, Str kind)
{
    if (str_is(group, MONITORING))
        return STR_IN(kind, "ServiceMonitor", "PodMonitor", "PrometheusRule", "Probe");
    if (str_is(group, GATEWAYS))
        return !str_is(kind, "Gateway");
    return STR_IN(group, CERTIFICATES, "keda.sh", "autoscaling.k8s.io", "route.openshift.io",
                  "security.openshift.io");
}
