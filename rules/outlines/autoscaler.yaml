# The fields of the Vertical Pod Autoscaler's resource, for charts that use them without the CRDs.
apiVersion: preflight/v1
kind: RulePack
name: autoscaler-outlines

outlines:
- apiVersion: autoscaling.k8s.io/v1
  kind: VerticalPodAutoscaler
  spec:
    recommenders: [{name: string}]
    resourcePolicy:
      containerPolicies: [{containerName: string, controlledResources: [string],
        controlledValues: string, maxAllowed: map, minAllowed: map, mode: string}]
    targetRef: {apiVersion: string, kind: string, name: string}
    updatePolicy: {evictionRequirements: [map], minReplicas: integer, updateMode: string}
