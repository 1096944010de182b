apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: case-1}
rules:
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: case-2}
roleRef: {kind: ClusterRole, name: a}
subjects: [{kind: ServiceAccount, name: a, apiGroup: ""}]
