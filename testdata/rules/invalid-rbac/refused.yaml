apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: case-1}
rules: [{resources: [pods], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: case-2}
rules: [{nonResourceURLs: [/metrics], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: case-3}
roleRef: {kind: ClusterRole, name: a}
subjects: [{kind: ServiceAccount, name: a}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: case-4}
roleRef: {kind: Role, name: a}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: case-5}
roleRef: {kind: Role, name: a}
subjects: [{kind: ServiceAccount, name: a, apiGroup: rbac.authorization.k8s.io}]
