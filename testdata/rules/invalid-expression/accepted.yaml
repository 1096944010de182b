apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: replicas}
spec:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints:
    resourceRules:
    - {apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments]}
  validations:
  - expression: object.spec.replicas <= int(params.data.most)
  - expression: object.spec.replicas == 1
  - expression: object.metadata.labels.size() == 0
  - expression: size(object.metadata.name) < 20
    messageExpression: object.metadata.name + " is too long"
