apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: shop}
rules:
  - {apiGroups: [""], resources: [deployments, daemonsets], verbs: [get]}
  - {apiGroups: [extensions], resources: [podsecuritypolicies], verbs: [use]}
