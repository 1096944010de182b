apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: r}
rules:
  - {apiGroups: ["", apps], resources: [pods/log, deployments], verbs: [get]}
  - {apiGroups: [extensions], resources: [deployments, podsecuritypolicies], verbs: [get]}
  - {apiGroups: [""], resources: [users], verbs: [impersonate]}
  - {apiGroups: [example.com], resources: [gadgets], verbs: [get]}
  - {apiGroups: [metrics.k8s.io], resources: [pods], verbs: [get]}
