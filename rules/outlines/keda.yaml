# The fields of KEDA's resources, for charts that use them without the CRDs.
apiVersion: preflight/v1
kind: RulePack
name: keda-outlines

outlines:
- apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  spec:
    advanced: {horizontalPodAutoscalerConfig: map, restoreToOriginalReplicaCount: boolean,
      scalingModifiers: map}
    cooldownPeriod: integer
    fallback: {behavior: string, failureThreshold: integer, replicas: integer}
    idleReplicaCount: integer
    initialCooldownPeriod: integer
    maxReplicaCount: integer
    minReplicaCount: integer
    pollingInterval: integer
    scaleTargetRef: {apiVersion: string, envSourceContainerName: string, kind: string, name: string}
    triggers: [{authenticationRef: map, metadata: labels, metricType: string, name: string,
      type: string, useCachedMetrics: boolean}]
