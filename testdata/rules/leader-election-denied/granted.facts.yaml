apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: lock, namespace: shop}
rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [web], verbs: [get, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: lock, namespace: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: lock}
subjects: [{kind: ServiceAccount, name: web}]
