/* The structs that policies usually read. tests/oracle/test_policies.py holds each row against a
 * real server. A struct that is missing here only makes more verdicts unknown. */
#include "kube/cel/defaults.h"

struct StructHabits {
    const char *names;
    const char *fields;
    const char *in_pod; /* these come first in a Pod, as opposed to a template */
};

/* clang-format off */
static const StructHabits table[] = {
    {"ObjectMeta", "creationTimestamp? generation-"},
    {"Pod Deployment DaemonSet StatefulSet ReplicaSet Job CronJob Service Ingress NetworkPolicy "
     "Namespace", "spec={}"},
    {"PersistentVolumeClaim", "spec={} apiVersion=v1 kind=PersistentVolumeClaim status!"},
    {"ConfigMap ServiceAccount LabelSelector LabelSelectorRequirement PolicyRule Capabilities "
     "SecurityContext PodSecurityContext SeccompProfile AppArmorProfile SELinuxOptions Sysctl "
     "EnvVar EnvVarSource EnvFromSource SecretKeySelector ConfigMapKeySelector SecretEnvSource "
     "ConfigMapEnvSource LocalObjectReference Toleration Affinity NodeAffinity PodAffinity "
     "PodAntiAffinity Lifecycle ExecAction TCPSocketAction EmptyDirVolumeSource Volume "
     "VolumeResourceRequirements IngressTLS IngressRule IngressBackend NetworkPolicyPeer "
     "NetworkPolicyIngressRule NetworkPolicyEgressRule IPBlock TopologySpreadConstraint", ""},
    {"PodTemplateSpec JobTemplateSpec", "metadata={} spec={}"},
    {"PodSpec",
     "dnsPolicy=ClusterFirst restartPolicy=Always schedulerName=default-scheduler "
     "securityContext={} terminationGracePeriodSeconds=30 hostNetwork- hostPID- hostIPC- "
     "serviceAccount? serviceAccountName?",
     "serviceAccountName=default serviceAccount! enableServiceLinks=true priority! "
     "preemptionPolicy! priorityClassName? overhead? tolerations* imagePullSecrets*"},
    {"Container",
     "imagePullPolicy! resources={} terminationMessagePath=/dev/termination-log "
     "terminationMessagePolicy=File stdin- stdinOnce- tty-"},
    {"ResourceRequirements", ""},
    {"ContainerPort", "protocol=TCP hostPort-", "hostPort?"},
    {"VolumeMount", "readOnly-"},
    {"Probe", "timeoutSeconds=1 periodSeconds=10 successThreshold=1 failureThreshold=3 initialDelaySeconds-"},
    {"HTTPGetAction", "path=/ scheme=HTTP"},
    {"HostPathVolumeSource", "type="},
    {"ObjectFieldSelector", "apiVersion=v1"},
    {"SecretVolumeSource ConfigMapVolumeSource ProjectedVolumeSource", "defaultMode=420"},
    {"PersistentVolumeClaimVolumeSource", "readOnly-"},
    {"DeploymentSpec", "replicas=1 revisionHistoryLimit=10 progressDeadlineSeconds=600 strategy={} minReadySeconds- paused-"},
    {"DeploymentStrategy DaemonSetUpdateStrategy StatefulSetUpdateStrategy", "type=RollingUpdate rollingUpdate?"},
    {"DaemonSetSpec", "revisionHistoryLimit=10 updateStrategy={} minReadySeconds-"},
    {"StatefulSetSpec",
     "replicas=1 revisionHistoryLimit=10 podManagementPolicy=OrderedReady updateStrategy={} "
     "persistentVolumeClaimRetentionPolicy? serviceName? minReadySeconds-"},
    {"ReplicaSetSpec", "replicas=1 minReadySeconds-"},
    {"JobSpec",
     "backoffLimit? completionMode? completions? parallelism? manualSelector? selector? suspend? "
     "podReplacementPolicy?"},
    {"CronJobSpec", "concurrencyPolicy=Allow suspend=false successfulJobsHistoryLimit=3 failedJobsHistoryLimit=1"},
    {"ServiceSpec",
     "type=ClusterIP sessionAffinity=None sessionAffinityConfig? clusterIP? clusterIPs? "
     "ipFamilies* ipFamilyPolicy? internalTrafficPolicy? externalTrafficPolicy? "
     "allocateLoadBalancerNodePorts? healthCheckNodePort? publishNotReadyAddresses-"},
    {"ServicePort", "protocol=TCP targetPort! nodePort?"},
    {"IngressSpec", "ingressClassName?"},
    {"NetworkPolicySpec", "podSelector={} policyTypes!"},
    {"PersistentVolumeClaimSpec", "volumeMode=Filesystem resources={} storageClassName? dataSource? dataSourceRef? volumeAttributesClassName+"},
    {"Secret", "type=Opaque"},
    {"Role ClusterRole", "rules?"},
    {"RoleBinding ClusterRoleBinding", ""},
    {"RoleRef", "apiGroup=rbac.authorization.k8s.io"},
    {"Subject", "apiGroup?"},
};
/* clang-format on */

const StructHabits *defaults_of_struct(Str name)
{
    for (size_t i = 0; name.len && i < COUNT(table); i++)
        for (Str rest = str_from(table[i].names), word; str_next(&rest, ' ', &word);)
            if (str_eq(word, name))
                return &table[i];
    return NULL;
}

static Habit find(const char *words, Str field, Str *value)
{
    for (Str rest = str_from(words), word; str_next(&rest, ' ', &word);) {
        if (str_take_prefix(&word, field) && word.len && !char_is_alnum(word.ptr[0])) {
            *value = str_drop(word, 1);
            return (Habit)word.ptr[0];
        }
    }
    return HABIT_NONE;
}

Habit defaults_of_field(const StructHabits *habits, Str field, bool is_pod, Str *value)
{
    if (!habits)
        return HABIT_UNKNOWN;
    Habit habit = is_pod ? find(habits->in_pod, field, value) : HABIT_NONE;
    return habit != HABIT_NONE ? habit : find(habits->fields, field, value);
}
