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
  - {apiGroups: [""], resources: [deployments, configmap, pod/log], verbs: [get]}
  - {apiGroups: [core], resources: [secrets], verbs: [get]}
  - {apiGroups: [extensions], resources: [ingresses], verbs: [get]}
  - {apiGroups: [example.com], resources: [widgts], verbs: [get]}
