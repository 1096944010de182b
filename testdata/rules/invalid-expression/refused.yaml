apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: replicas}
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments]}
  validations:
  - expression: object.spec.replicas <= int(params.data.most)
  - expression: object.spec.replicas = 1
  - expression: object.metadata.labels.isEmpty()
  - expression: size(object.metadata.name) < '20'
    messageExpression: size(object.metadata.name)
